import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { settleRecipe } from "../../core/recipe/settle.ts";
import { sampleRows } from "../../core/rows/sample.ts";
import { readRows } from "../../core/table/scan.ts";
import { columnNames } from "../../core/table/table.ts";
import { startsWithDayOrMonth } from "../../core/values/date.ts";
import { profilesOf } from "../analysis/profiles.ts";
import type { Query } from "../context.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

const SAMPLED_ROWS = 50;

type RecipeQuery = Query<Request & { withTypes?: boolean }, Recipe>;

/** The recipe with every column and its missing values written out, so that the next file is judged the same way. */
export const settledRecipe: RecipeQuery = async (context, request) => {
  const { countedUnder, columns } = (await boundTable(context, request)).description;
  // In a summary, what decides the gaps and the invalid cells is fixed.
  const fixed = countedUnder && {
    read: countedUnder.read,
    missing: countedUnder.missing,
    columns: countedUnder.columns,
    rules: countedUnder.rules,
  };
  return settleRecipe({ ...request.recipe, ...fixed }, columns, request.withTypes);
};

/** The settled recipe, and whether the day or the month comes first where this file shows it. A shorter one may not. */
export const savedRecipe: RecipeQuery = async (context, request) => {
  const [bound, recipe] = [await boundTable(context, request), await settledRecipe(context, request)];
  const { file, description } = bound;
  const dates = [...file.columns.keys()].filter((column) => description.columns[column]!.type === "date");
  if (!file.source || dates.length === 0) return recipe;
  const rows = await readRows(file, sampleRows(file.rowCount, SAMPLED_ROWS), dates);
  const yearLast = dates.filter((_, at) => rows.some((cells) => startsWithDayOrMonth(cells[at]?.trim() ?? "")));
  const known = [...(await profilesOf(context, bound, yearLast))].filter(
    ([, { reading }]) => reading.type === "date" && !reading.isOrderGuessed,
  );
  return withColumnSettings(
    recipe,
    columnNames(bound.table),
    new Map(known.map(([column, { reading }]) => [column, { dateFormat: reading.dateFormat }])),
  );
};
