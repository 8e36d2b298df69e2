import { sumOf } from "../../gaps/completeness.ts";
import { type Rate, rateOf } from "../../groups/evidence.ts";
import { WeightedValues } from "../../profile/weighted-values.ts";
import { formatPercent, quoted } from "../../wording.ts";
import { bothSides, type FindingChart, type NumberDigest, type OldAndNew } from "../types.ts";
import { type ColumnFinding, type ColumnPair, hasMoved, MOST_BARS, roseOrFell, shareChart, shiftOf } from "./judge.ts";

/** The share of the values that must have crossed some level. */
const LEAST_DISTANCE = 0.15;
const QUARTILES = [0.25, 0.5, 0.75];

type Numbers = OldAndNew<NumberDigest>;

const amount = (value: number): string =>
  value.toLocaleString("en", Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });

const weighted = ({ values, counts }: NumberDigest): WeightedValues =>
  WeightedValues.of(new Map(Array.from(values, (value, at) => [value, counts[at]!])));

const ratesWhere = (numbers: Numbers, holds: (value: number) => boolean): OldAndNew<Rate> =>
  bothSides(numbers, ({ values, counts }) => ({
    hits: sumOf(counts.filter((_, at) => holds(values[at]!))),
    rows: sumOf(counts),
  }));

/** Kolmogorov and Smirnov's distance: the largest difference in the share of values up to some level. */
function widestGap({ old, new: next }: Numbers): { distance: number; level: number } {
  const [oldCells, newCells] = [sumOf(old.counts), sumOf(next.counts)];
  let [inOld, inNew, gap] = [0, 0, 0];
  let widest = { distance: 0, level: 0 };
  while (inOld < old.values.length && inNew < next.values.length) {
    const level = Math.min(old.values[inOld]!, next.values[inNew]!);
    if (old.values[inOld] === level) gap += old.counts[inOld++]! / oldCells;
    if (next.values[inNew] === level) gap -= next.counts[inNew++]! / newCells;
    if (Math.abs(gap) > widest.distance) widest = { distance: Math.min(1, Math.abs(gap)), level };
  }
  return widest;
}

/** Ranges cut at quantiles of both sides together, so that both can be seen when one is a thousand times the other. */
function rangeChart(numbers: Numbers): FindingChart {
  const pooled = new Map<number, number>();
  for (const { values, counts } of [numbers.old, numbers.new]) {
    const scale = 1e6 / sumOf(counts);
    values.forEach((value, at) => pooled.set(value, (pooled.get(value) ?? 0) + scale * counts[at]!));
  }
  const all = WeightedValues.of(pooled);
  const cuts = Array.from({ length: MOST_BARS - 1 }, (_, at) => all.quantile((at + 1) / MOST_BARS));
  const edges = [-Infinity, ...new Set(cuts.map((cut) => Number(amount(cut).replaceAll(",", "")))), Infinity];
  const bars = edges.slice(1).map((to, at) => {
    const from = edges[at]!;
    const label =
      at === 0 ? `up to ${amount(to)}` : `over ${amount(from)}${to === Infinity ? "" : ` to ${amount(to)}`}`;
    return { label, rates: ratesWhere(numbers, (value) => value > from && value <= to) };
  });
  return shareChart(bars.filter(({ rates }) => rates.old.hits + rates.new.hits > 0));
}

function shiftMessage(name: string, numbers: Numbers, level: number): string {
  const quartiles = bothSides(bothSides(numbers, weighted), (values) => QUARTILES.map((at) => values.quantile(at)));
  const medians = bothSides(quartiles, (own) => own[1]!);
  const factor = medians.new / medians.old;
  const times = Math.max(factor, 1 / factor);
  // A small factor is as likely to be growth, so the quartiles must agree on it more closely.
  const slack = times < 8 ? 0.08 : 0.35;
  const isScaled =
    times >= 1.5 && QUARTILES.every((_, at) => Math.abs(quartiles.new[at]! / quartiles.old[at]! / factor - 1) < slack);
  const spread = Math.min(...[quartiles.old, quartiles.new].map((own) => own[2]! - own[0]!));
  if (amount(medians.old) !== amount(medians.new) && Math.abs(medians.new - medians.old) >= spread / 5) {
    const hint = `. Its values are about ${amount(Number(times.toPrecision(2)))} times ${factor > 1 ? "larger" : "smaller"}, as after a change of unit`;
    return `The median of ${name} ${roseOrFell(medians)} from ${amount(medians.old)} to ${amount(medians.new)}${isScaled ? hint : ""}.`;
  }
  const shares = bothSides(
    ratesWhere(numbers, (value) => value > level),
    rateOf,
  );
  return `Values over ${amount(level)} in ${name} ${roseOrFell(shares)} from ${formatPercent(shares.old)} to ${formatPercent(shares.new)}.`;
}

/** A few values far from all the usual ones, such as -999 or one supplier's grams, move no quartile. */
export function farFinding(pair: ColumnPair, numbers: Numbers): ColumnFinding | undefined {
  const old = weighted(numbers.old);
  const [low, high] = [old.quantile(0.001), old.quantile(0.999)];
  const [floor, ceiling] = [low - (high - low), high + (high - low)];
  const far = [
    { label: `under ${amount(floor)}`, rates: ratesWhere(numbers, (value) => value < floor) },
    { label: `over ${amount(ceiling)}`, rates: ratesWhere(numbers, (value) => value > ceiling) },
  ].find(({ rates }) => high > low && hasMoved(rates, pair.needed));
  if (!far) return;
  const shares = bothSides(far.rates, rateOf);
  return {
    kind: "distribution",
    message: `Values ${far.label} in ${quoted(pair.new.name)}, far outside its usual ${amount(low)} to ${amount(high)}, ${roseOrFell(shares)} from ${formatPercent(shares.old)} to ${formatPercent(shares.new)}.`,
    size: shiftOf(far.rates),
    chart: shareChart([far]),
  };
}

export function shiftFinding(pair: ColumnPair, numbers: Numbers): ColumnFinding | undefined {
  const { distance, level } = widestGap(numbers);
  const cells = bothSides(numbers, ({ counts }) => sumOf(counts));
  const evidence = (2 * distance ** 2 * cells.old * cells.new) / (cells.old + cells.new);
  if (distance < LEAST_DISTANCE || evidence < pair.needed + Math.LN2) return;
  const message = shiftMessage(quoted(pair.new.name), numbers, level);
  return { kind: "distribution", message, size: distance, chart: rangeChart(numbers) };
}
