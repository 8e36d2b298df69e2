import type { Recipe } from "../../core/recipe/schema.ts";
import { jobOf, type Query } from "../context.ts";
import { boundTable, readFile } from "../tables/bound-table.ts";
import type { Description, Request } from "../types.ts";

/** The names that the first records give. For delimited text, the rest of the file is not read. Aliases in `columns` apply. */
export const columnNames: Query<Pick<Recipe, "read" | "columns">, string[]> = async (context, { read, columns }) => {
  const { file } = context.cache;
  const recipe: Recipe = { version: 1, read, columns };
  if (!file.areSmall) return file.columnNames(recipe, jobOf(context));
  // The table is asked for next, and is then at hand.
  return (await readFile(context, recipe)).file.columns.map(({ name }) => name);
};

/** The recipe that a summary was counted under. No other file has one. */
export const ownRecipe: Query<object, Recipe | undefined> = (context) => context.cache.file.ownRecipe(jobOf(context));

/** The context of `ownRecipe` that a summary was saved in, unless that is the first. */
export const ownContext: Query<object, string | undefined> = (context) => context.cache.file.ownContext(jobOf(context));

export const describe: Query<Request, Description> = async (context, request) =>
  (await boundTable(context, request)).description;

/** The first lines of the file as it is saved, or of one `part` of a combined table. A summary has none. */
export const excerpt: Query<Request & { part?: number | undefined }, string[]> = async (context, request) => {
  const { file } = await boundTable(context, request);
  return file.source ? file.excerpt(request.part) : [];
};
