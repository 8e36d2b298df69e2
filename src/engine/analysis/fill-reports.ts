import type { Warning } from "../../core/errors.ts";
import { badStep, bindStep, type PlacedFill } from "../../core/fill/bind-step.ts";
import { compareMethods } from "../../core/fill/contenders.ts";
import { type FillSource, rowsLacking } from "../../core/fill/load.ts";
import { FILL_METHODS, type LearnedMethod } from "../../core/fill/registry.ts";
import { suspectedGaps } from "../../core/fill/suspected-gaps.ts";
import { suspectWarnings } from "../../core/fill/warnings.ts";
import type { Job } from "../../core/job.ts";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { listedText } from "../../core/profile/value-table.ts";
import { formatValue } from "../../core/profile/wording.ts";
import type { ColumnEdit } from "../../core/table/table.ts";
import { valueOf } from "../../core/values/reading.ts";

const MOST_VALUES = 12;

export interface Backtest {
  /** Why the test cannot tell. Its methods are then not to be shown as advice. */
  inconclusive: string | undefined;
  warnings: Warning[];
  /** Best first. */
  methods: { method: LearnedMethod; by: string[]; error: number; coverage: number }[];
  /** The errors are shares of wrong values, not distances. */
  isShare: boolean;
  reading: ColumnProfile["reading"];
}

/** A column's values before a fill, and what the fill adds to each bar. */
export type FillDistribution = { label: string; observed: number; filled: number }[];

export async function backtestColumn(source: FillSource, step: PlacedFill, job: Job): Promise<Backtest> {
  const bound = bindStep(source.table, step);
  const { method } = step;
  const also =
    method !== "auto" && FILL_METHODS[method].options.includes("orderBy") ? (method as LearnedMethod) : undefined;
  const { trials, inconclusive, ...loaded } = await compareMethods(
    source,
    bound,
    { ...step, also },
    rowsLacking(source.table, bound.target),
    job,
  );
  if (loaded.known.length < 2) throw badStep(step, "the column has fewer than two values to test on");
  return {
    inconclusive,
    warnings: suspectWarnings(step, suspectedGaps(source.table, bound, loaded, trials)),
    methods: trials.map((trial) => ({
      method: trial.method,
      by: trial.by.map((column) => source.table.columns[column]!.name),
      error: trial.error,
      coverage: trial.coverage,
    })),
    isShare: loaded.data.numbers === null,
    reading: (await source.profilesOf([bound.target])).get(bound.target)!.reading,
  };
}

export function fillDistribution(profile: ColumnProfile, { filledRows, write }: ColumnEdit): FillDistribution {
  const filled = new Map<string, number>();
  for (const row of filledRows!) {
    const value = write(row, undefined, undefined);
    if (typeof value === "string") filled.set(listedText(value), (filled.get(listedText(value)) ?? 0) + 1);
  }
  const bins = profile.range?.histogram ?? [];
  const bars =
    bins.length > 1
      ? bins.map(({ from, count }) => ({ label: formatValue(from, profile), observed: count, filled: 0 }))
      : profile.top.map(({ value, count }) => ({ label: value, observed: count, filled: 0 }));
  const others: FillDistribution = [];
  for (const [text, count] of [...filled].toSorted((a, b) => b[1] - a[1])) {
    const value = valueOf(text, profile.reading) ?? Number.NaN;
    const bar =
      bars[
        bins.length > 1
          ? bins.findIndex(
              ({ from, to }, at) => value >= from && (value < to || (value === to && at === bins.length - 1)),
            )
          : bars.findIndex(({ label }) => label === text)
      ];
    if (bar) bar.filled += count;
    else others.push({ label: text, observed: 0, filled: count });
  }
  if (others.length === 0) return bars;
  // A value outside the listed ones may be observed too, so the bar for the rest takes those along.
  const unlisted =
    bins.length > 1 || profile.distinct <= MOST_VALUES
      ? 0
      : profile.count - bars.reduce((sum, { observed }) => sum + observed, 0);
  const label = others.length === 1 && unlisted === 0 ? others[0]!.label : "other";
  return [...bars, { label, observed: unlisted, filled: others.reduce((sum, bar) => sum + bar.filled, 0) }];
}
