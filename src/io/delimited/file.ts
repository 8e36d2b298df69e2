import type { Job } from "../../core/job.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { SourceTable, TableFile } from "../table-file.ts";
import { firstLinesOf } from "../text/excerpt.ts";
import type { ScannableText, TextFile } from "../text/text-file.ts";
import { copyDelimited } from "./copy.ts";
import { indexedTable, newFindings } from "./indexed-table.ts";
import type { Findings, Layout } from "./layout.ts";
import { findLayout, type SiblingLayouts } from "./sibling-layouts.ts";

export class DelimitedFile implements TableFile {
  private readonly text: TextFile;
  private readonly chunkBytes: number | undefined;
  private readonly siblings: SiblingLayouts | undefined;
  private last: { key: string; layout: Layout } | undefined;

  constructor(text: TextFile, chunkBytes?: number, siblings?: SiblingLayouts) {
    this.siblings = siblings;
    this.text = text;
    this.chunkBytes = chunkBytes;
  }

  async columnNames(read: ReadOverrides, job: Job): Promise<string[]> {
    return (await this.layoutOf(await this.text.open(read.encoding, job), read, {}, job)).names;
  }

  async open(recipe: Recipe, job: Job, findings: Findings = {}): Promise<SourceTable> {
    const given = recipe.read ?? {};
    const text = await this.text.open(given.encoding, job);
    const layout = await this.layoutOf(text, given, findings, job);
    const { body, header, nameRows } = layout;
    const indexed = await indexedTable(layout, recipe, job, this.chunkBytes);
    const { table, census } = indexed;

    // The whole file can overturn the sample's guesses: the encoding, and where the table ends at the right and below.
    const above = await text.source.read(text.start, body.from.offset);
    census.add(above, 0, above.length);
    if (this.text.settle(text, census)) return this.open(recipe, job);
    const found = await newFindings(layout, indexed);
    if (found) return this.open(recipe, job, { ...findings, ...found });

    return {
      ...table,
      read: { format: "delimited", encoding: text.encoding, ...body.dialect, ...layout.read },
      warnings: [...text.warnings, ...table.warnings],
      excerpt: () => firstLinesOf(text),
      copy: (plan, sink, copyJob) =>
        copyDelimited({ text, header, nameRows, body, rowCount: table.rowCount }, plan, sink, copyJob),
    };
  }

  /** Remembers the last, since the names are asked for just before the table. */
  private async layoutOf(text: ScannableText, given: ReadOverrides, findings: Findings, job: Job): Promise<Layout> {
    const key = JSON.stringify([text.encoding, given, findings]);
    if (this.last?.key === key && this.last.layout.body.source === text.source) return this.last.layout;
    const layout = await (this.siblings?.find(text, given, findings, job) ?? findLayout(text, given, findings, job));
    this.last = { key, layout };
    return layout;
  }
}
