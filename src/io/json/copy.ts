import type { Warning } from "../../core/errors.ts";
import { encodingWarnings, type ExportPlan } from "../../core/export/plan.ts";
import { readEdits } from "../edit-reader.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { Reorderer } from "../reorder.ts";
import type { ByteSink } from "../source.ts";
import { forEachRecord, NOT_YET } from "./records.ts";
import { RecordRewriter } from "./rewrite.ts";
import type { Survey } from "./survey.ts";
import { START } from "./tokens.ts";
import { encodeJson } from "./value-text.ts";
import type { Pass, TextWindow } from "./window.ts";

const CHUNK_BYTES = 2 ** 20;

async function copyRange({ text, job, task }: Pass, from: number, to: number, out: OutputBuffer): Promise<void> {
  for (let at = from; at < to; at += CHUNK_BYTES) {
    out.append(await text.source.read(at, Math.min(at + CHUNK_BYTES, to)));
    await out.flushIfFull();
    await job.checkpoint({ task, done: at / text.source.size });
  }
}

/** Writes the plan's records as they were saved, inside whatever stood around them. */
export async function copyJson(pass: Pass, survey: Survey, plan: ExportPlan, sink: ByteSink): Promise<Warning[]> {
  const { source, codec, encoding } = pass.text;
  const out = new OutputBuffer(sink);
  const rewriter = new RecordRewriter(survey, plan, codec, out);
  const reorderer = plan.positions && new Reorderer(plan.rowCount);
  let separator = new Uint8Array(0);
  let hasRecord = false;
  await copyRange(pass, 0, survey.from, out);
  const end = await readEdits(plan.table, plan.editedColumns, (edits) => {
    let reached = 0;
    const copyRecord = ({ bytes, at, tokens }: TextWindow, row: number): void | typeof NOT_YET => {
      if ((reached = row) >= edits.end) return NOT_YET;
      const isIncluded = plan.includes(row);
      // What stands before the first record is indentation, and before any other a separator.
      if (row === 0 || (isIncluded && hasRecord && !reorderer)) out.append(bytes, at, tokens.slots[START]);
      if (row === 1) separator = Uint8Array.from(bytes.subarray(at, tokens.slots[START]));
      if (!isIncluded) return;
      const written = out.length;
      rewriter.write(tokens, row, edits);
      reorderer?.add(plan.positions![row]!, out.cut(written));
      hasRecord = true;
    };
    return forEachRecord(pass, survey, {
      visit: copyRecord,
      async betweenBatches() {
        if (reached >= edits.end) await edits.advance();
        await reorderer?.flushIfFull();
        await out.flushIfFull();
      },
    });
  });
  let placed = 0;
  for await (const records of reorderer?.batches(pass.job) ?? []) {
    for (const record of records) {
      if (placed++ > 0) out.append(separator);
      out.append(record);
    }
    await out.flushIfFull();
  }
  // Without its one object, a JSON file would not be JSON.
  if (!hasRecord && survey.container === "sequence" && survey.format === "json") out.append(encodeJson("[]", codec));
  if (hasRecord || survey.format === "json") await copyRange(pass, end, source.size, out);
  await out.close();
  return encodingWarnings(encoding, codec.encoding);
}
