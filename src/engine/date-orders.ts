import type { Profiles } from "../core/profile/profile.ts";
import { withColumnSettings } from "../core/recipe/edit-columns.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { sampleRows } from "../core/rows/sample.ts";
import type { Subject } from "./subject.ts";

const SAMPLED_ROWS = 50;

/** Writes down whether the day or the month comes first, where this file shows it. A shorter one may not. */
export async function withDateOrders(
  recipe: Recipe,
  { table, names, description }: Subject,
  profilesOf: (columns: number[]) => Promise<Profiles>,
): Promise<Recipe> {
  const dates = [...table.columns.keys()].filter((column) => description.columns[column]!.type === "date");
  if (table.summary || dates.length === 0) return recipe;
  const rows = await table.rows(sampleRows(table.rowCount, SAMPLED_ROWS), dates);
  const yearLast = dates.filter((_, at) => rows.some((cells) => /^\s*\d\d?[-/.]\d\d?[-/.]/.test(cells[at] ?? "")));
  const known = [...(await profilesOf(yearLast))].filter(
    ([, { reading }]) => reading.type === "date" && !reading.isOrderGuessed,
  );
  return withColumnSettings(
    recipe,
    names,
    new Map(known.map(([column, { reading }]) => [column, { dateFormat: reading.dateFormat }])),
  );
}
