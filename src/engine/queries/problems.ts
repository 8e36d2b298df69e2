import type { Warning } from "../../core/errors.ts";
import { withFixes } from "../../core/problems/fixes.ts";
import type { Problem } from "../../core/problems/problem.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { OutputFormat } from "../../io/output-format.ts";
import { writeOutput } from "../../io/write.ts";
import { rankedProblems } from "../analysis/problems.ts";
import { jobOf, type Query } from "../context.ts";
import { problemCells } from "../export/problem-cells.ts";
import type { Request } from "../types.ts";

/** What seems wrong with the table after the recipe's repairs, the largest problem first. */
export const problems: Query<Request, Problem[]> = async (context, request) =>
  (await rankedProblems(context, request)).found.map(({ problem }) => problem);

/** Where the search for them was cut short. */
export const problemWarnings: Query<Request, Warning[]> = async (context, request) =>
  (await rankedProblems(context, request)).warnings;

/** The recipe with the fixes of these problems. */
export const fixedRecipe: Query<Request & { problems: Problem[] }, Recipe> = async (context, request) =>
  withFixes(request.recipe, request.problems, (await rankedProblems(context, request)).table.columns);

/** Writes the cells of every problem to the request's `write`. */
export const writeProblemCells: Query<
  Request & { format: Exclude<OutputFormat, "same"> },
  { rows: number; warnings: Warning[] }
> = async (context, request) => {
  const list = problemCells(await rankedProblems(context, request));
  const { escapeFormulas } = request.recipe.output ?? {};
  const warnings = await writeOutput(list, request.format, escapeFormulas, { write: context.write! }, jobOf(context));
  return { rows: list.rowCount, warnings };
};
