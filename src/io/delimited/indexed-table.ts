import type { Warning } from "../../core/errors.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import { type Cell, type Table, untouched } from "../../core/table/table.ts";
import { footerWarnings } from "../layout/footer.ts";
import type { ReadRecipe, SourceTable } from "../table-file.ts";
import type { TextPosition } from "../text/lines.ts";
import type { Utf8Census } from "../text/utf8-census.ts";
import { buildIndex, type IndexedBody } from "./build-index.ts";
import { type Findings, laterTable, type Layout } from "./layout.ts";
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
  recipe: ReadRecipe,
  job: Job,
  chunkBytes?: number,
): Promise<{ table: Omit<Table, "read"> & Pick<SourceTable, "held">; census: Utf8Census; breaks: TextPosition[] }> {
  const { body, names, sample, read } = layout;
  const isTyped = body.dialect.spooled === "records";
  const rules = gapRules(recipe, names, read.decimal);
  const indexed = await buildIndex(
    {
      body,
      names,
      rules,
      sample,
      reading: { decimal: read.decimal, nanIsNumber: isTyped },
      chunkBytes,
      asPart: recipe.asPart,
    },
    job,
  );
  const { columns, index, offsets, irregularities } = indexed;
  const footer = isTyped ? [] : await findFooter(layout, indexed);
  return {
    census: irregularities.census,
    breaks: irregularities.skipper.breaks,
    table: {
      columns,
      held: indexed.held,
      conditions: rules.conditions,
      rowCount: index.rowPatterns.rowCount,
      ...untouched(index),
      warnings: [...layout.warnings, ...irregularities.warnings(), ...footer, ...rules.warnings, ...indexed.warnings],
      source: delimitedSource(body, offsets, irregularities.widestRow),
    },
  };
}

/** What calls for another reading: a second table beyond the sample, or a value in a column that it took for empty. */
export async function newFindings(
  layout: Layout,
  { table: { source }, breaks }: { table: Pick<Table, "source">; breaks: readonly TextPosition[] },
): Promise<Findings | undefined> {
  const secondTable = await laterTable(layout, breaks);
  if (secondTable) return { secondTable };
  const fillsEdge = Math.min(source.widestRow, layout.headerLength) > layout.names.length;
  return fillsEdge ? { edgeWidth: source.widestRow } : undefined;
}
