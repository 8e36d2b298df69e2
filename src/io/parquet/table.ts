import { gapRules } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import { type Table, untouched } from "../../core/table/table.ts";
import { indexGaps } from "../delimited/build-index.ts";
import { sampleSize } from "../delimited/layout.ts";
import { recordReadInfo } from "../spooled/tables.ts";
import type { ReadRecipe, SourceTable } from "../table-file.ts";
import { countGaps } from "./count-gaps.ts";
import type { Footer } from "./footer.ts";
import type { ParquetRows } from "./row-source.ts";

/** The file's table under a recipe's markers and conditions. */
export async function parquetTable(
  footer: Footer,
  source: ParquetRows,
  recipe: ReadRecipe,
  job: Job,
): Promise<Table & Pick<SourceTable, "held">> {
  const { rowCount, fields } = footer;
  const names = fields.map(({ name }) => name);
  const read = recordReadInfo("parquet", recipe);
  const rules = gapRules(recipe, names, read.decimal);
  const all = [...names.keys()];
  const firstRows = Array.from({ length: Math.min(rowCount, sampleSize(names.length)) }, (_, row) => row);
  const sample = (await source.rows(firstRows, all)).map((cells) => cells.map(({ cell }) => cell));
  const { columns, index, held, warnings } = await indexGaps(
    { names, rules, sample, reading: { decimal: read.decimal, nanIsNumber: true }, asPart: recipe.asPart },
    {
      count: (defaults) =>
        countGaps(
          footer,
          source.columns,
          defaults.map(({ markers }) => markers),
          rules.conditions,
          job,
        ),
      rows: (rows) => source.rows(rows, all),
    },
  );
  return {
    read,
    columns: columns.map((column, at) => ({ ...column, path: fields[at]!.node.path })),
    held,
    conditions: rules.conditions,
    rowCount,
    ...untouched(index),
    warnings: [...rules.warnings, ...warnings],
    source,
  };
}
