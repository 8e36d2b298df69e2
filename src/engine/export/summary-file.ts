import type { Recipe } from "../../core/recipe/schema.ts";
import { buildSummary } from "../../core/summary/build.ts";
import { cellsOf, type CountedCells } from "../../core/summary/cells.ts";
import { printSummary } from "../../core/summary/document.ts";
import { mostPatterns, refuseCountColumn, tooManyPatterns } from "../../core/summary/limits.ts";
import { Timeline } from "../analysis/timeline.ts";
import type { QueryContext } from "../context.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

export async function summaryText(
  context: QueryContext,
  bound: BoundTable,
  { recipe, context: contextName }: Request,
  settled: Recipe,
): Promise<string> {
  const { file, description } = bound;
  const { patterns, rowPatterns } = file.index;
  const most = mostPatterns(patterns.columnCount);
  if (patterns.size > most) throw tooManyPatterns(most, "export the table without them, or use --leave-out on Spark");
  if (recipe.audit) refuseCountColumn(recipe.audit);
  const times = recipe.audit && (await new Timeline(context, bound, recipe, recipe.audit).times());
  return printSummary(
    buildSummary({
      read: file.read,
      recipe: settled,
      context: contextName,
      lacking: bound.lacking,
      columns: description.columns.filter(({ vanished }) => !vanished),
      patterns: Array.from(patterns.counts, (rows, pattern): CountedCells => [cellsOf(patterns, pattern), rows]),
      times: times && { of: times, patternOf: (entry) => times.tally?.patterns[entry] ?? rowPatterns.of(entry) },
    }),
  );
}
