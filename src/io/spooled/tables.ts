import type { Format } from "../../core/formats.ts";
import type { Job } from "../../core/job.ts";
import type { ReadInfo, ReadOverrides } from "../../core/read-settings.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Cell, Table } from "../../core/table/table.ts";
import { shortened } from "../../core/wording.ts";
import { indexedTable, newFindings } from "../delimited/indexed-table.ts";
import { detectLayout, type Findings, type Layout, SAMPLE, sampleSize } from "../delimited/layout.ts";
import { readRecords, type RecordRange } from "../delimited/read-records.ts";
import { EXCERPT_LINE_CHARACTERS, EXCERPT_LINES } from "../text/excerpt.ts";

const NO_DIALECT = { encoding: "utf-8", delimiter: null, quote: null, escape: null, skipSpaces: false } as const;

async function firstRows(range: RecordRange, count: number): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  for await (const records of readRecords(range, SAMPLE.chunkBytes)) {
    for (let record = 0; record < records.rowCount; record++) {
      rows.push(Array.from({ length: records.cellCounts[record]! }, (_, column) => records.cell(record, column)));
      if (rows.length === count) return rows;
    }
  }
  return rows;
}

/** The read settings of a format that has records, and so no layout. */
export const recordReadInfo = (format: Format, recipe: Recipe): ReadInfo => ({
  format,
  ...NO_DIALECT,
  decimal: recipe.read?.decimal ?? ".",
  skipRows: 0,
  headerRows: 0,
  skipFooterRows: 0,
  keepEmptyRows: true,
});

/** A table over spooled `records`. The names must be unique. */
export async function recordTable(
  cells: RecordRange,
  names: string[],
  format: Format,
  recipe: Recipe,
  job: Job,
): Promise<Table> {
  const read = recordReadInfo(format, recipe);
  const body = { ...cells, columnCount: names.length, keepEmptyRows: true };
  const { table } = await indexedTable(
    { body, names, read, warnings: [], sample: await firstRows(cells, sampleSize(names.length)) },
    recipe,
    job,
  );
  return { ...table, read };
}

async function afterRows(cells: RecordRange, count: number): Promise<RecordRange> {
  for await (const { offset, recordStarts, lines, rowCount } of readRecords(cells, SAMPLE.chunkBytes)) {
    const record = count + 1 - lines[0]!;
    if (record < rowCount) return { ...cells, from: { offset: offset + recordStarts[record]!, line: count + 1 } };
  }
  return { ...cells, from: { offset: cells.end, line: count + 1 } };
}

export async function sheetLayout(
  cells: RecordRange,
  given: ReadOverrides,
  job: Job,
  findings: Findings = {},
): Promise<Layout> {
  return detectLayout(await afterRows(cells, given.skipRows ?? 0), given, findings, job);
}

/** A table over a spooled `sheet`, whose title, header and footer are found as in text. Its lines are its rows. */
export async function sheetTable(
  cells: RecordRange,
  format: Format,
  recipe: Recipe,
  job: Job,
  findings: Findings = {},
): Promise<Table & { layout: Layout }> {
  const layout = await sheetLayout(cells, recipe.read ?? {}, job, findings);
  const indexed = await indexedTable(layout, recipe, job);
  const found = await newFindings(layout, indexed);
  if (found) return sheetTable(cells, format, recipe, job, { ...findings, ...found });
  return { ...indexed.table, layout, read: { format, ...NO_DIALECT, ...layout.read } };
}

/** The first rows of a spool, with tabs between their cells. */
export async function spoolExcerpt(cells: RecordRange): Promise<string[]> {
  return (await firstRows(cells, EXCERPT_LINES)).map((row) =>
    shortened(row.join("\t").replace(/[\r\n]+/g, " "), EXCERPT_LINE_CHARACTERS),
  );
}
