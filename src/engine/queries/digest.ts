import { digestValues, type TypedValues } from "../../core/compare/digest-values.ts";
import type { Digest } from "../../core/compare/types.ts";
import { columnGaps } from "../../core/gaps/completeness.ts";
import { sumByColumn } from "../../core/gaps/patterns.ts";
import { ruleWarnings } from "../../core/rules/warnings.ts";
import { fileColumns, hasRows, isInFile, type Table } from "../../core/table/table.ts";
import type { ColumnHints } from "../../core/values/infer-reading.ts";
import { backgroundJobOf, type Query } from "../context.ts";
import { memoizeByColumn } from "../memo-by-column.ts";
import { evaluateSource } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";

const valuesPass = memoizeByColumn<Table, ColumnHints, TypedValues>((context, { table, settings }) =>
  digestValues(table, settings, backgroundJobOf(context)),
);

/** One side of a comparison: the file as it is, before any step. Its values are read once, whatever the weights and rules. */
export const digest: Query<Request, Digest> = async (context, request) => {
  const { bound, source } = await evaluateSource(context, request);
  const { file, fileId, hints, description } = bound;
  // The names of the files differ in every delivery.
  const compared = fileColumns(file).filter(
    (column) => file.columns[column]!.name !== request.recipe.read?.sourceColumn,
  );
  const settings = new Map(compared.map((column) => [column, hints[column]!]));
  const values = hasRows(file) ? await valuesPass(context, { table: file, tableKey: fileId, settings }) : undefined;
  const { patterns } = source.table.index;
  const invalid = sumByColumn(patterns, patterns.invalid ?? null, patterns.counts);
  return {
    rows: description.rows,
    isSummary: !values,
    hasOtherRules: !values && ruleWarnings(request.recipe, description).length > 0,
    columns: columnGaps(patterns, patterns.counts).map(({ missing, notApplicable }, column) => ({
      name: description.columns[column]!.name,
      type: description.columns[column]!.type,
      isInFile: isInFile(source.table, column),
      applicable: description.rows - notApplicable,
      missing,
      invalid: invalid[column]!,
      values: null,
      ...values?.get(column),
    })),
    patterns,
  };
};
