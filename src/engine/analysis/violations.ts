import { columnSettings } from "../../core/gaps/rules.ts";
import { matchInPlace } from "../../core/recipe/pattern.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { type Standard, standardOf } from "../../core/scorecard/standards.ts";
import { type ColumnCheck, findViolations, type Violations } from "../../core/scorecard/violations.ts";
import { requireRows } from "../../core/steps/step.ts";
import { columnNames, type Table } from "../../core/table/table.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoizeByColumn } from "../memo-by-column.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { profilesOf } from "./profiles.ts";

const NO_VIOLATIONS: Violations = { count: 0, rows: null, examples: [] };

const checkPass = memoizeByColumn<Table, ColumnCheck, Violations>(async (context, { table, settings }) => {
  const match = context.cache.options.matchPattern ?? matchInPlace;
  const found = await findViolations(table, [...settings.values()], match, backgroundJobOf(context));
  return new Map([...settings.keys()].map((column, at) => [column, found[at]!]));
});

/** Each column's standard, from the recipe or else from the metadata. */
export function standardsOf({ table, declared }: BoundTable, recipe: Recipe): (Standard | null)[] {
  const settings = columnSettings(recipe, columnNames(table));
  return table.columns.map((_, column) => standardOf(settings.get(column), declared.get(column)));
}

/** Of each column that has a standard and a present value, in the file as it is. */
export async function violationsOf(
  context: QueryContext,
  bound: BoundTable,
  recipe: Recipe,
): Promise<Map<number, Violations>> {
  const table = requireRows(bound.file, "A scorecard");
  const standards = standardsOf(bound, recipe);
  const columns = [...standards.keys()].filter(
    (column) => standards[column] && bound.description.columns[column]!.completeness,
  );
  const settings = new Map<number, ColumnCheck>();
  for (const [column, { reading, misfits }] of await profilesOf(context, bound, columns)) {
    const standard = standards[column]!;
    // The profile has already shown whether every value fits the type.
    if (misfits > 0 || Object.keys(standard).join() !== "type") settings.set(column, { column, standard, reading });
  }
  const found = await checkPass(context, { table, tableKey: bound.fileId, settings });
  return new Map(columns.map((column) => [column, found.get(column) ?? NO_VIOLATIONS]));
}

export const rowsViolating = async (
  context: QueryContext,
  bound: BoundTable,
  recipe: Recipe,
  column: number,
): Promise<RowSet> => (await violationsOf(context, bound, recipe)).get(column)?.rows ?? new RowSet(bound.file.rowCount);
