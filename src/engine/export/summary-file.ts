import type { Recipe } from "../../core/recipe/schema.ts";
import { buildSummary } from "../../core/summary/build.ts";
import { cellsOf, type CountedCells } from "../../core/summary/cells.ts";
import { printSummary } from "../../core/summary/document.ts";
import { mostPatterns, refuseCountColumn, tooManyPatterns } from "../../core/summary/limits.ts";
import { Timeline } from "../analysis/timeline.ts";
import type { QueryContext } from "../context.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";

export async function summaryText(
  context: QueryContext,
  { bound, source }: Pick<Evaluation, "bound" | "source">,
  { recipe, context: contextName }: Request,
  settled: Recipe,
): Promise<string> {
  const { file, description } = bound;
  const { patterns, rowPatterns } = source.table.index;
  const most = mostPatterns(file.columns.length);
  if (patterns.size > most) throw tooManyPatterns(most, "export the table without them, or use --leave-out on Spark");
  if (recipe.audit) refuseCountColumn(recipe.audit);
  const times = recipe.audit && (await new Timeline(context, bound, recipe, recipe.audit).times());
  // Rules split patterns by rule, so several may have the same letters.
  const [merged, placeOf]: [CountedCells[], Map<string, number>] = [[], new Map()];
  const places = Uint32Array.from(patterns.counts, (rows, pattern) => {
    const cells = cellsOf(patterns, pattern, file.columns.length);
    if (!placeOf.has(cells)) placeOf.set(cells, merged.push([cells, 0]) - 1);
    merged[placeOf.get(cells)!]![1] += rows;
    return placeOf.get(cells)!;
  });
  return printSummary(
    buildSummary({
      read: file.read,
      recipe: settled,
      context: contextName,
      lacking: bound.lacking,
      columns: description.columns.filter(({ vanished }) => !vanished),
      patterns: merged,
      times: times && {
        of: times,
        patternOf: (entry) => places[times.tally?.patterns[entry] ?? rowPatterns.of(entry)]!,
      },
    }),
  );
}
