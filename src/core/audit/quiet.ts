import { DAY_MS, HOUR_MS } from "../values/time-units.ts";
import { seasonsOf } from "./baseline.ts";
import { SortedSample } from "./sorted-sample.ts";
import type { CountedPeriod } from "./types.ts";

/** An hour more than a week, since a clock change can stretch one. */
const LONGEST_QUIET_MS = 7 * DAY_MS + HOUR_MS;
const FEWEST_TO_JUDGE = { season: 2, feed: 14, runs: 3 };
/** Counts that vary around so few rows come out as none by chance. */
const FEW_ROWS = 6;
/** In a sparse feed a run of empty periods starts this often; far less often is enough when its counts are few. */
const RUN_SHARE = { any: 0.12, few: 0.005 };

/** Closed, empty periods in a run of more than a week. Those are an outage, whatever is usual. */
function inLongRuns(periods: readonly CountedPeriod[], closed: readonly boolean[]): boolean[] {
  const marks = periods.map(() => false);
  for (let first = 0, at = 0; at <= periods.length; at++) {
    if (closed[at] && periods[at]!.rows === 0) continue;
    if (at > first && periods[at - 1]!.end - periods[first]!.start > LONGEST_QUIET_MS) marks.fill(true, first, at);
    first = at + 1;
  }
  return marks;
}

/** A sensor's one row an hour is few, but does not vary. */
function areFewAndVaried(counts: readonly number[]): boolean {
  const filled = counts.filter((rows) => rows > 0);
  const median = new SortedSample(filled).median();
  return median <= FEW_ROWS && filled.filter((rows) => rows !== median).length > 0.2 * filled.length;
}

/** Marks the periods in which no rows are expected: a usually empty weekday or hour, or any period of a sparse feed. */
export function quietPeriods(periods: readonly CountedPeriod[], closed: readonly boolean[]): boolean[] {
  const dead = inLongRuns(periods, closed);
  const isHistory = (at: number): boolean => closed[at]! && !dead[at];
  const lists: number[][] = [];
  periods.forEach(
    (period, at) => isHistory(at) && seasonsOf(period).forEach((season) => (lists[season] ??= []).push(period.rows)),
  );
  const seasons = lists.map((counts) => ({
    size: counts.length,
    empty: counts.filter((rows) => rows === 0).length,
    isThin: areFewAndVaried(counts),
  }));

  const byHabit = periods.map((period, at) =>
    seasonsOf(period).some((season) => {
      const { size = 0, empty = 0, isThin = false } = seasons[season] ?? {};
      const [others, emptyOthers] = [size - Number(isHistory(at)), empty - Number(isHistory(at) && period.rows === 0)];
      return emptyOthers >= FEWEST_TO_JUDGE.season && emptyOthers / others > (isThin ? 0.05 : 0.5);
    }),
  );

  const counts = periods
    .filter((_, at) => isHistory(at) && !(byHabit[at] && periods[at]!.rows === 0))
    .map(({ rows }) => rows);
  const runs = counts.filter((rows, at) => rows === 0 && counts[at - 1] !== 0).length;
  const isSparse =
    counts.length >= FEWEST_TO_JUDGE.feed &&
    runs >= FEWEST_TO_JUDGE.runs &&
    runs / counts.length >= RUN_SHARE[areFewAndVaried(counts) ? "few" : "any"];
  return byHabit.map((isQuiet, at) => (isQuiet || isSparse) && !dead[at]);
}
