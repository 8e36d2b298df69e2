import Papa from "papaparse";
import type { Warning } from "../../core/errors.ts";
import { escapedCellsWarnings, looksLikeFormula } from "../../core/export/formulas.ts";
import type { Job } from "../../core/job.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { plural } from "../../core/wording.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { type OutputCell, type OutputTable, textOf } from "../output-rows.ts";
import type { ByteSink } from "../source.ts";

export function emptyOutputWarnings(count: number): Warning[] {
  if (count === 0) return [];
  const message = `${plural(count, "written row holds", "written rows hold")} no value. Most readers skip such rows; Lacuna counts them with read.keepEmptyRows.`;
  return [{ code: "empty-rows-written", message, count }];
}

/** Writes plain UTF-8 CSV or TSV. */
export async function writeDelimited(
  table: OutputTable,
  { delimiter, escapeFormulas = true }: { delimiter: string; escapeFormulas?: boolean | undefined },
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const out = new OutputBuffer(sink);
  const encoder = new TextEncoder();
  let [escapedCells, emptyRows] = [0, 0];
  const escaped = (cell: OutputCell): string => {
    const text = textOf(cell);
    if (!escapeFormulas || !looksLikeFormula(text)) return text;
    escapedCells++;
    return `'${text}`;
  };
  // In one column, an empty cell must be quoted to differ from a blank line, and other delimiters to stay text.
  const quotes = table.names.length === 1 ? (text: string): boolean => /^$|[,;\t| :]/.test(text) : false;
  const write = (rows: OutputCell[][]): void => {
    const texts = rows.map((row) => row.map(escaped));
    if (table.names.length > 1) emptyRows += texts.filter((row) => row.every((text) => trimBlanks(text) === "")).length;
    out.append(encoder.encode(`${Papa.unparse(texts, { delimiter, newline: "\n", quotes })}\n`));
  };
  write([table.names]);
  for await (const rows of table.batches(job, "Writing")) {
    write(rows);
    await out.flushIfFull();
  }
  await out.close();
  return [...escapedCellsWarnings(escapedCells), ...emptyOutputWarnings(emptyRows)];
}
