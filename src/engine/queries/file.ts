import type { Recipe } from "../../core/recipe/schema.ts";
import { jobOf, type Query } from "../context.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Description, Request } from "../types.ts";

/** The names that the first records give. For delimited text, the rest of the file is not read. Aliases in `columns` apply. */
export const columnNames: Query<Pick<Recipe, "read" | "columns">, string[]> = (context, { read, columns }) =>
  context.cache.file.columnNames({ version: 1, read, columns }, jobOf(context));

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
