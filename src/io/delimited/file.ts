import type { Job } from "../../core/job.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { SourceTable, TableFile } from "../table-file.ts";
import { firstLinesOf } from "../text/excerpt.ts";
import type { ScannableText, TextFile } from "../text/text-file.ts";
import { copyDelimited } from "./copy.ts";
import { fillsEdge, indexedTable } from "./indexed-table.ts";
import { detectLayout, type Layout } from "./layout.ts";
import { textRange } from "./text-range.ts";

export class DelimitedFile implements TableFile {
  private readonly text: TextFile;
  private readonly chunkBytes: number | undefined;
  private last: { key: string; layout: Layout } | undefined;

  constructor(text: TextFile, chunkBytes?: number) {
    this.text = text;
    this.chunkBytes = chunkBytes;
  }

  async columnNames(read: ReadOverrides, job: Job): Promise<string[]> {
    return (await this.layoutOf(await this.text.open(read.encoding, job), read, 0, job)).names;
  }

  async open(recipe: Recipe, job: Job, edgeWidth = 0): Promise<SourceTable> {
    const given = recipe.read ?? {};
    const text = await this.text.open(given.encoding, job);
    const layout = await this.layoutOf(text, given, edgeWidth, job);
    const { body, header } = layout;
    const { table, census } = await indexedTable(layout, recipe, job, this.chunkBytes);

    // The whole file can overturn two guesses of the sample: the encoding, and that the last columns are empty.
    const above = await text.source.read(text.start, body.from.offset);
    census.add(above, 0, above.length);
    if (this.text.settle(text, census) || fillsEdge(layout, table))
      return this.open(recipe, job, table.source.widestRow);

    return {
      ...table,
      read: { format: "delimited", encoding: text.encoding, ...body.dialect, ...layout.read },
      warnings: [...text.warnings, ...table.warnings],
      excerpt: () => firstLinesOf(text),
      copy: (plan, sink, copyJob) =>
        copyDelimited({ text, header, body, rowCount: table.rowCount }, plan, sink, copyJob),
    };
  }

  /** Remembers the last, since the names are asked for just before the table. */
  private async layoutOf(text: ScannableText, given: ReadOverrides, edgeWidth: number, job: Job): Promise<Layout> {
    const key = JSON.stringify([text.encoding, given, edgeWidth]);
    if (this.last?.key === key && this.last.layout.body.source === text.source) return this.last.layout;
    const { range, ...hints } = await textRange(text, given);
    const layout = await detectLayout(range, given, { ...hints, edgeWidth }, job);
    this.last = { key, layout };
    return layout;
  }
}
