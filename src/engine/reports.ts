import { hasWeight, noWeight } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { type ScoreReport, scoreFigures } from "../core/score/report.ts";
import { buildSummary } from "../core/summary/build.ts";
import { cellsOf, type CountedCells } from "../core/summary/cells.ts";
import { printSummary } from "../core/summary/document.ts";
import { mostPatterns, tooManyPatterns } from "../core/summary/limits.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Subject } from "./subject.ts";
import type { Timeline } from "./timeline.ts";

export function scoreReport(evaluation: Evaluation): ScoreReport {
  const { subject, source, context } = evaluation;
  if (!hasWeight(source.weighting)) throw noWeight(context);
  const { rows, read, completeCells, completeRows, columns } = subject.description;
  const { spread, gains } = evaluation.details();
  return {
    rows,
    read,
    context: context.name,
    completeCells,
    completeRows,
    score: scoreFigures(evaluation.summary().score, spread),
    columns: columns.map(({ name, markers, missing, absent, notApplicable, completeness }, column) => ({
      name,
      weight: source.weighting.weights[column]!,
      required: source.weighting.required[column] === 1,
      markers,
      missing,
      absent,
      notApplicable,
      completeness,
      gain: gains[column] ?? null,
    })),
  };
}

export async function summaryText(
  { table, description }: Subject,
  settled: Recipe,
  timeline: Timeline | undefined,
): Promise<string> {
  const { patterns, rowPatterns } = table.index;
  const most = mostPatterns(patterns.columnCount);
  if (patterns.size > most) throw tooManyPatterns(most, "export the table without them, or use --leave-out on Spark");
  const times = await timeline?.times();
  return printSummary(
    buildSummary({
      read: table.read,
      recipe: settled,
      columns: description.columns.filter(({ vanished }) => !vanished),
      patterns: Array.from(patterns.counts, (rows, pattern): CountedCells => [cellsOf(patterns, pattern), rows]),
      times: times && { of: times, patternOf: (entry) => times.tally?.patterns[entry] ?? rowPatterns.of(entry) },
    }),
  );
}
