import { gapRules } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import type { Warning } from "../../core/problems.ts";
import type { ReadOverrides, Recipe } from "../../core/recipe/schema.ts";
import { footerWarnings } from "../layout/footer.ts";
import type { SourceTable, TableFile } from "../table-file.ts";
import type { TextFile } from "../text/text-file.ts";
import { buildIndex, type IndexedBody } from "./build-index.ts";
import { copyDelimited } from "./copy.ts";
import { detectLayout, type Layout } from "./layout.ts";
import { readRows, shareRead } from "./rows.ts";

async function findFooter({ body, read }: Layout, { index, offsets, irregularities }: IndexedBody): Promise<Warning[]> {
  const { rowCount } = index.rowPatterns;
  const { lastLines } = irregularities;
  const firstRow = rowCount - lastLines.length;
  const lastRows: string[][] = [];
  await offsets.visit(
    body,
    lastLines.map((_, at) => firstRow + at),
    (records, record, row) => {
      lastRows[row - firstRow] = records.cells(record);
    },
  );
  const lineOf = (row: number): number | undefined => lastLines[row - firstRow];
  return footerWarnings(lastRows, {
    rowCount,
    columnCount: body.columnCount,
    skipFooterRows: read.skipFooterRows,
    lineOf,
  });
}

export class DelimitedFile implements TableFile {
  private readonly text: TextFile;
  private readonly chunkBytes: number | undefined;

  constructor(text: TextFile, chunkBytes?: number) {
    this.text = text;
    this.chunkBytes = chunkBytes;
  }

  async columnNames(read: ReadOverrides, job: Job): Promise<string[]> {
    const text = await this.text.open(read.encoding, job);
    return (await detectLayout(text, { ...read, skipFooterRows: 0 }, 0, job)).names;
  }

  async open(recipe: Recipe, job: Job, edgeWidth = 0): Promise<SourceTable> {
    const given = recipe.read ?? {};
    const text = await this.text.open(given.encoding, job);
    const layout = await detectLayout(text, given, edgeWidth, job);
    const { body, names, sample, read, header } = layout;
    const rules = gapRules(recipe, names);
    const reading = { decimal: read.decimal, nanIsNumber: false };
    const indexed = await buildIndex({ body, names, rules, sample, reading, chunkBytes: this.chunkBytes }, job);
    const { columns, index, offsets, irregularities } = indexed;

    // The whole file can overturn two guesses of the sample: the encoding, and that the last columns are empty.
    const above = await text.source.read(text.start, body.from.offset);
    irregularities.census.add(above, 0, above.length);
    const { widestRow } = irregularities;
    const fillsEdge = Math.min(widestRow, layout.headerLength) > names.length;
    if ((await this.text.settle(text, irregularities.census)) || fillsEdge) return this.open(recipe, job, widestRow);

    const table: SourceTable = {
      read,
      columns,
      widestRow,
      rowCount: index.rowPatterns.rowCount,
      index,
      warnings: [
        ...text.warnings,
        ...layout.warnings,
        ...irregularities.warnings(),
        ...(await findFooter(layout, indexed)),
        ...rules.warnings,
      ],
      rows: (rows, chosen) => offsets.cells(body, rows, chosen),
      async *scan(scanJob, task) {
        for await (const records of readRows(body)) {
          yield records;
          await scanJob.checkpoint({ task, done: shareRead(records, body) });
        }
      },
      copy: (plan, sink, copyJob) =>
        copyDelimited({ text, header, body, rowCount: table.rowCount }, plan, sink, copyJob),
    };
    return table;
  }
}
