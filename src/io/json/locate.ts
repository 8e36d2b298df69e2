import { LacunaError, type Warning } from "../../core/errors.ts";
import { linesAt } from "./lines-at.ts";
import { outlineObject } from "./outline.ts";
import { isDataEnd, type RecordPlace } from "./records.ts";
import { CODE_FENCE } from "./sniff.ts";
import { OPEN_ARRAY, OPEN_OBJECT } from "./syntax.ts";
import { type Pass, withWindow } from "./window.ts";
import { WrapperJudge } from "./wrapper.ts";

const FENCE_BYTES = 256;

export type JsonFormat = "json" | "jsonl";

export interface Located extends RecordPlace {
  format: JsonFormat;
  warnings: Warning[];
}

/** Finds the records. The content decides; `given` settles only what a file of one object is. */
export async function locateRecords(pass: Pass, given: JsonFormat | undefined): Promise<Located> {
  const { source, start } = pass.text;
  const fence = CODE_FENCE.exec(String.fromCharCode(...(await source.read(start, start + FENCE_BYTES))));
  return withWindow(pass, start + (fence?.[0].length ?? 0), async (window) => {
    const isAtEnd = (): Promise<boolean> =>
      window.run(() => isDataEnd(window, (window.at = window.nextToken(window.at))));
    if (await isAtEnd()) throw new LacunaError("empty-file", "The file is empty.");
    const from = (window.recordStart = window.position);
    const opener = window.bytes[window.at];
    if (opener === OPEN_ARRAY) return { container: "array", from: from + 1, format: "json", warnings: [] };
    const sequence: Located = { container: "sequence", from, format: "jsonl", warnings: [] };
    if (opener !== OPEN_OBJECT || given === "jsonl") return sequence;

    const judge = new WrapperJudge();
    await outlineObject(window, judge);
    const end = window.position;
    if (!(await isAtEnd())) return sequence;
    const wrapped = judge.verdict();
    if (wrapped) return { container: "wrapper", format: "json", ...wrapped };
    const [firstLine, lastLine] = await linesAt(source, [from, end], pass.job);
    return { ...sequence, format: given ?? (firstLine === lastLine ? "jsonl" : "json") };
  });
}
