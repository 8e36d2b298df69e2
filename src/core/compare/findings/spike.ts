import { totalCount } from "../../collections.ts";
import { rateOf } from "../../groups/evidence.ts";
import { formatPercent, quoted } from "../../wording.ts";
import { bothSides } from "../types.ts";
import { type ColumnFinding, type ColumnPair, isBeyondChance, shareChart, shiftOf } from "./judge.ts";

const LEAST_SPIKE = 0.05;

/** A value that has become by far the commonest in a column of many, as a default such as 0 or "unknown" does. */
export function spikeFinding(pair: ColumnPair): ColumnFinding | undefined {
  const top = bothSides(pair, ({ values }) => values!.top);
  const cells = bothSides(pair, ({ values }) => totalCount(values!.formats.kind!));
  const { value, count } = top.new[0]!;
  const listed = top.old.find((each) => each.value === value);
  // A value that is not listed is no commoner than the last that is.
  const before = { hits: (listed ?? top.old.at(-1)!).count, rows: cells.old };
  const rates = { old: before, new: { hits: count, rows: cells.new } };
  const least = Math.max(LEAST_SPIKE, 5 * rateOf(before), (2 * top.old[0]!.count) / cells.old);
  if (rateOf(rates.new) < least || !isBeyondChance(rates, pair.needed + Math.log(cells.new))) return;
  return {
    kind: "distribution",
    message: `The share of ${quoted(value)} in ${quoted(pair.new.name)} rose from ${listed ? "" : "at most "}${formatPercent(rateOf(before))} to ${formatPercent(rateOf(rates.new))}.`,
    size: shiftOf(rates),
    chart: shareChart([{ label: value, rates }]),
  };
}
