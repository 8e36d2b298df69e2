import type { Warning } from "../../core/errors.ts";
import { SAFE_DIGITS } from "../../core/export/numbers.ts";
import type { Job } from "../../core/job.ts";
import { columnKinds, textWarnings } from "../column-kinds.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { type DeclaredValue, type OutputTable, type OutputValue, textOf } from "../output-rows.ts";
import type { ByteSink } from "../source.ts";
import { JSON_NUMBER, KIND_OF, TEXT, type ValueKind } from "../value-kinds.ts";

/** For values of no declared type. Most readers turn a JSON number into a double. */
function isBare(kind: ValueKind): boolean {
  if (kind.kind !== "number") return kind.kind === "boolean";
  return kind.printsAsDouble || Math.max(kind.significantDigits, kind.wholeDigits) <= SAFE_DIGITS;
}

/** Undefined for a value that JSON can hold only as a string, such as NaN. */
function declaredJson({ text, type }: DeclaredValue, column: ValueKind): string | undefined {
  // A sheet's numbers with leading zeros are codes, all of them.
  if (type === "number") return column !== TEXT && JSON_NUMBER.test(text) ? text : undefined;
  if (type === "date" || type === "time") return JSON.stringify(text);
  // A line break would split a record of JSON Lines. In valid JSON it is only white space.
  return KIND_OF[type](text) === TEXT ? undefined : text.replace(/[\r\n]+/g, " ");
}

/** Writes one flat object for each row, on a line of its own. */
export async function writeJson(
  table: OutputTable,
  format: "json" | "jsonl",
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const kinds = await columnKinds(table, job);
  const bare = kinds.map(({ common, declared }) => declared.size === 0 && isBare(common));
  const madeText = kinds.map(() => false);
  function jsonOf(value: OutputValue, column: number): string {
    const kind = kinds[column]!;
    const declared = typeof value === "string" ? undefined : kind.declared.get(value.type);
    const json = declared ? declaredJson(value as DeclaredValue, declared) : bare[column] ? textOf(value) : undefined;
    if (json === undefined) madeText[column] ||= kind.isLossAsText(value);
    return json ?? JSON.stringify(textOf(value));
  }
  const keys = table.names.map((name) => `${JSON.stringify(name)}:`);
  const [opening, separator, closing] = format === "json" ? ["[\n", ",\n", "\n]\n"] : ["", "\n", "\n"];
  const out = new OutputBuffer(sink);
  const encoder = new TextEncoder();
  let [written, named] = [0, 0];

  for await (const rows of table.batches(job, "Writing")) {
    let text = "";
    for (const cells of rows) {
      // A reader orders columns by first appearance, so one that would come late or never is named with a null.
      const firstUnnamed = named;
      if (written === table.rowCount - 1) named = keys.length;
      else if (named < keys.length) named = Math.max(named, cells.findLastIndex((cell) => cell !== undefined) + 1);
      let members = "";
      for (let column = 0; column < named; column++) {
        const cell = cells[column];
        if (cell === undefined && column < firstUnnamed) continue;
        const value = cell === null || cell === undefined ? "null" : jsonOf(cell, column);
        members += (members === "" ? "" : ",") + keys[column] + value;
      }
      text += `${written++ === 0 ? opening : separator}{${members}}`;
    }
    out.append(encoder.encode(text));
    await out.flushIfFull();
  }
  out.append(encoder.encode(written > 0 ? closing : format === "json" ? "[]\n" : ""));
  await out.close();
  const message = "The export has no rows, and JSON has no header, so the column names are not in it.";
  if (written === 0 && keys.length > 0) return [{ code: "names-lost", message }];
  return textWarnings(table, kinds, madeText);
}
