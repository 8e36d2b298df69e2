import { periodsBetween, Zone } from "../audit/calendar.ts";
import { NO_PERIOD, periodFinder } from "../audit/count.ts";
import { type RowTimes, SLOT_MS } from "../audit/row-times.ts";
import { sumBy } from "../collections.ts";
import type { DeclaredColumn } from "../metadata/types.ts";
import type { ReadInfo } from "../read-settings.ts";
import { chooseContext } from "../recipe/contexts.ts";
import { withoutQuotingSteps } from "../recipe/held-values.ts";
import type { AuditSettings, Recipe } from "../recipe/schema.ts";
import type { Column } from "../table/table.ts";
import type { CountedCells } from "./cells.ts";
import { type SummaryDocument, versionFor } from "./document.ts";

export interface SummaryParts {
  read: ReadInfo;
  /** With every column's markers written out. */
  recipe: Recipe;
  context?: string | undefined;
  lacking?: readonly DeclaredColumn[];
  columns: readonly Pick<Column, "name" | "type" | "markers">[];
  patterns: readonly CountedCells[];
  times?: { of: RowTimes; patternOf(entry: number): number } | undefined;
}

function periodCounts(
  { of: times, patternOf }: NonNullable<SummaryParts["times"]>,
  audit: AuditSettings,
  places: Uint32Array,
): SummaryDocument["times"] {
  const { span, slots, tally, undated, strays, isWallClock } = times;
  const periods = span ? periodsBetween(...span, audit.every ?? "day", new Zone(audit.timeZone), isWallClock) : [];
  const periodOf = periodFinder(times, periods);
  const counts = periods.map(() => new Map<number, number>());
  for (let entry = 0; entry < slots.length; entry++) {
    const [period, pattern] = [periodOf(entry), places[patternOf(entry)]!];
    if (period !== NO_PERIOD)
      counts[period]!.set(pattern, (counts[period]!.get(pattern) ?? 0) + (tally?.rows[entry] ?? 1));
  }
  return {
    undated,
    strays,
    ...(isWallClock && audit.every === "hour" && { isWallClock }),
    periods: periods.flatMap(({ period, start }, at) =>
      counts[at]!.size > 0
        ? [[period, new Date(start).toISOString(), [...counts[at]!].toSorted(([a], [b]) => a - b)]]
        : [],
    ),
  };
}

/** In one order whichever engine counted, so that both write the same file. */
export function buildSummary({
  read,
  recipe,
  context,
  lacking = [],
  columns,
  patterns,
  times,
}: SummaryParts): SummaryDocument {
  const chosen = chooseContext(recipe, context);
  const order = [...patterns.keys()].toSorted(
    (a, b) => patterns[b]![1] - patterns[a]![1] || (patterns[a]![0] < patterns[b]![0] ? -1 : 1),
  );
  const places = new Uint32Array(patterns.length);
  order.forEach((pattern, place) => (places[pattern] = place));
  const held = withoutQuotingSteps(recipe);
  const stepsLeftOut = (recipe.steps?.length ?? 0) - (held.steps?.length ?? 0);
  return {
    lacuna: "summary",
    version: versionFor(patterns),
    rows: sumBy(patterns, ([, rows]) => rows),
    read,
    recipe: held,
    ...(stepsLeftOut > 0 && { stepsLeftOut }),
    ...(chosen !== chooseContext(recipe) && { context: chosen.name }),
    ...(lacking.length > 0 && { lacking: lacking.map(({ name, label, type }) => ({ name, label, type })) }),
    columns: columns.map(({ name, type, markers }) => ({ name, type, markers: [...markers] })),
    patterns: order.map((pattern) => patterns[pattern]!),
    ...(times && { times: periodCounts(times, recipe.audit!, places) }),
  };
}

/** A summary's periods as times to audit: an entry for each pattern of each period, at the period's start. */
export function timesOfSummary({
  undated,
  strays,
  isWallClock = false,
  periods,
}: NonNullable<SummaryDocument["times"]>): RowTimes {
  const entries = periods.flatMap(([, start, counts]) =>
    counts.map((counted) => [Date.parse(start), ...counted] as const),
  );
  const starts = entries.map(([start]) => start).toSorted((a, b) => a - b);
  return {
    slots: Int32Array.from(entries, ([start]) => Math.floor(start / SLOT_MS)),
    tally: {
      patterns: Uint32Array.from(entries, ([, pattern]) => pattern),
      rows: Float64Array.from(entries, ([, , rows]) => rows),
    },
    span: starts.length > 0 ? [starts[0]!, starts.at(-1)!] : null,
    undated,
    strays,
    isWallClock,
  };
}
