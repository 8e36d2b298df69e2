import type { Warning } from "../../core/errors.ts";
import { readEdits } from "../edit-reader.ts";
import { escapedCellsWarnings } from "../../core/export/formulas.ts";
import { encodingWarnings, type ExportPlan, headerNames } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { Reorderer } from "../reorder.ts";
import type { ByteSink } from "../source.ts";
import { CR, LF } from "../text/lines.ts";
import type { ScannableText } from "../text/text-file.ts";
import { readRecords, type RecordRange } from "./read-records.ts";
import { RecordSplicer } from "./record-splicer.ts";
import type { Records } from "./records.ts";
import { type Body, readRows, shareRead } from "./rows.ts";
import { emptyOutputWarnings } from "./write.ts";

interface Original {
  text: ScannableText;
  header: RecordRange;
  nameRows: number;
  body: Body;
  rowCount: number;
}

/** Copies the plan's rows of a run, joining neighbours into one copy. */
function copyUntouched(records: Records, plan: ExportPlan, out: OutputBuffer): void {
  const { bytes, recordStarts, recordEnds, firstRow } = records;
  let [start, end] = [0, 0];
  for (let record = 0; record < records.rowCount; record++) {
    if (!plan.includes(firstRow + record)) continue;
    if (recordStarts[record] !== end) {
      out.append(bytes, start, end);
      start = recordStarts[record]!;
    }
    end = recordEnds[record]!;
  }
  out.append(bytes, start, end);
}

const endsLine = (byte: number | undefined): boolean => byte === LF || byte === CR;

const lineEndOf = (record: Uint8Array): Uint8Array =>
  Uint8Array.from(record.subarray(record.findLastIndex((byte) => !endsLine(byte)) + 1));

/** Writes a delimited file in its own dialect and encoding, minus the rows and columns that the plan leaves out. */
export async function copyDelimited(
  original: Original,
  plan: ExportPlan,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const { text, header, nameRows, body } = original;
  const out = new OutputBuffer(sink);
  // A blank line that comes to stand last would no longer be a row, so the splicer must quote it.
  const blankRowsMayVanish = body.columnCount === 1 && (plan.rowCount < original.rowCount || !!plan.positions);
  const onlyEditsDiffer =
    plan.columns.length === body.columnCount && plan.added.length === 0 && !plan.escapeFormulas && !blankRowsMayVanish;
  const splicer = new RecordSplicer(body, plan, out, onlyEditsDiffer);

  out.append(await text.source.read(0, text.start));
  const names = headerNames(plan, nameRows);
  if (onlyEditsDiffer && !names) out.append(await text.source.read(header.from.offset, header.end));
  else for await (const records of readRecords(header)) splicer.writeHeader(records, names, nameRows);

  const reorderer = plan.positions && new Reorderer(plan.rowCount);
  let lineEnd: Uint8Array | undefined;
  await readEdits(plan.table, plan.editedColumns, async (edits) => {
    for await (const records of readRows(body)) {
      if (!lineEnd) {
        lineEnd = lineEndOf(records.bytes.subarray(records.recordStarts[0], records.recordEnds[0]));
        if (names && nameRows === 0) splicer.writeNewHeader(names, lineEnd.length > 0 ? lineEnd : Uint8Array.of(LF));
      }
      if (onlyEditsDiffer && plan.editedColumns.length === 0 && !reorderer) copyUntouched(records, plan, out);
      else await splicer.writeRows(records, edits, reorderer);
      await reorderer?.flushIfFull();
      await out.flushIfFull();
      await job.checkpoint({ task: "Writing", done: shareRead(records, body) });
    }
  });
  for await (const records of reorderer?.batches(job) ?? []) {
    for (const record of records) {
      out.append(record);
      // The file's last record may have no line end, and needs one to stand before another.
      if (!endsLine(record.at(-1))) out.append(lineEnd!);
    }
    await out.flushIfFull();
  }
  await out.close();

  return [
    ...encodingWarnings(text.encoding, text.codec.encoding),
    ...escapedCellsWarnings(splicer.escapedCells),
    ...emptyOutputWarnings(splicer.emptyRows),
  ];
}
