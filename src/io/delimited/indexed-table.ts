import type { Warning } from "../../core/errors.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { type Cell, type Table, untouched } from "../../core/table/table.ts";
import { footerWarnings } from "../layout/footer.ts";
import type { Utf8Census } from "../text/utf8-census.ts";
import { buildIndex, type IndexedBody } from "./build-index.ts";
import type { Layout } from "./layout.ts";
import { delimitedSource } from "./row-source.ts";

type Placed = Pick<Layout, "body" | "names" | "read" | "warnings"> & { sample: readonly (readonly Cell[])[] };

async function findFooter({ body, read }: Placed, { index, offsets, irregularities }: IndexedBody): Promise<Warning[]> {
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

/** A table over delimited text, or over another format's spooled cells. */
export async function indexedTable(
  layout: Placed,
  recipe: Recipe,
  job: Job,
  chunkBytes?: number,
): Promise<{ table: Omit<Table, "read">; census: Utf8Census }> {
  const { body, names, sample, read } = layout;
  const isTyped = body.dialect.spooled === "records";
  const rules = gapRules(recipe, names);
  const indexed = await buildIndex(
    { body, names, rules, sample, reading: { decimal: read.decimal, nanIsNumber: isTyped }, chunkBytes },
    job,
  );
  const { columns, index, offsets, irregularities } = indexed;
  const footer = isTyped ? [] : await findFooter(layout, indexed);
  return {
    census: irregularities.census,
    table: {
      columns,
      conditions: rules.conditions,
      rowCount: index.rowPatterns.rowCount,
      ...untouched(index),
      warnings: [...layout.warnings, ...irregularities.warnings(), ...footer, ...rules.warnings],
      source: delimitedSource(body, offsets, irregularities.widestRow),
    },
  };
}

/** The sample took the last columns for empty and unnamed, and a later row fills one. */
export const fillsEdge = (layout: Layout, { source }: Pick<Table, "source">): boolean =>
  Math.min(source.widestRow, layout.headerLength) > layout.names.length;
