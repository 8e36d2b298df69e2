import { countPeriods } from "../../core/audit/count.ts";
import { likeliestTimeColumn } from "../../core/audit/time-columns.ts";
import { EVERY } from "../../core/audit/types.ts";
import { LacunaError } from "../../core/errors.ts";
import { shareOf } from "../../core/gaps/completeness.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Trend, TrendPoint } from "../../core/report/assessment.ts";
import type { ScoredTable } from "../../core/score/scored-table.ts";
import { keepsRow } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { Timeline } from "./timeline.ts";

/** Three years of months. More would be noise on a chart that a phone can show. */
const MOST_POINTS = 36;

/** Longer periods, each with the number of characters that name it at the start of a date such as 2024-03-01. */
const LONGER = [
  ["day", 10],
  ["month", 7],
  ["year", 4],
] as const;

function joined(points: readonly TrendPoint[], length: number): TrendPoint[] {
  const sums = new Map<string, [rows: number, sum: number]>();
  for (const { label, rows, score } of points) {
    const [all, sum] = sums.get(label.slice(0, length)) ?? [0, 0];
    sums.set(label.slice(0, length), [all + rows, sum + rows * (score ?? 0)]);
  }
  return Array.from(sums, ([label, [rows, sum]]) => ({ label, rows, score: shareOf(sum, rows) }));
}

async function pointsOf(timeline: Timeline, scored: ScoredTable): Promise<TrendPoint[]> {
  const times = await timeline.times();
  const { tally } = times;
  // A row that the steps drop counts for nothing.
  const values = new Float64Array(times.slots.length).map((_, at) =>
    tally
      ? tally.rows[at]! * Number(scored.table.keptCounts[tally.patterns[at]!]! > 0)
      : Number(keepsRow(scored.table, at)),
  );
  return countPeriods({ ...times, counts: { values, warnings: [] } }, timeline.periodsOf(times), scored).map(
    ({ period, rows, score }) => ({ label: period, rows, score }),
  );
}

/** The score over the audit's time column, or else the likeliest one, in periods that are few enough to read. */
export async function trendOverTime(
  context: QueryContext,
  bound: BoundTable,
  recipe: Recipe,
  scored: ScoredTable,
): Promise<Trend | null> {
  const { countedUnder, columns } = bound.description;
  const own = countedUnder ? countedUnder.audit : recipe.audit;
  const column = own?.column ?? (countedUnder ? undefined : likeliestTimeColumn(columns));
  if (column === undefined) return null;
  const settings = { column, timeColumn: own?.timeColumn, timeZone: own?.timeZone };
  const timeline = (every?: (typeof EVERY)[number]): Timeline =>
    new Timeline(context, bound, recipe, countedUnder ? own! : { ...settings, every });
  try {
    let every = own ? (own.every ?? "day") : await timeline().likelyPeriod();
    let points = await pointsOf(timeline(every), scored);
    // A summary has only the periods that it was counted in.
    while (!countedUnder && points.length > MOST_POINTS && every !== "month") {
      every = EVERY[EVERY.indexOf(every) + 1]!;
      points = await pointsOf(timeline(every), scored);
    }
    let by: Trend["by"] = every;
    for (const [unit, length] of LONGER)
      if (points.length > MOST_POINTS && points[0]!.label.length > length)
        [by, points] = [unit, joined(points, length)];
    return { by, column, points };
  } catch (error) {
    // Dates that cannot be read cost the report only its trend. The recipe's audit gives the reason.
    if (error instanceof LacunaError && ["bad-audit", "date-order"].includes(error.code)) return null;
    throw error;
  }
}
