import { evidenceOfDifference, type Rate, rateOf } from "../../groups/evidence.ts";
import { bothSides, type ColumnDigest, type Finding, type FindingChart, type OldAndNew } from "../types.ts";

/** A column that both deliveries have. */
export interface ColumnPair extends OldAndNew<ColumnDigest> {
  /** The evidence that is beyond chance, given how many columns are searched. */
  needed: number;
}

/** A finding whose `size` is still a share of the column's values, and not yet of the rows. */
export type ColumnFinding = Omit<Finding, "column">;

/** A change in less than this share of a column is never reported. */
export const LEAST_SHARE = 0.005;

export const MOST_BARS = 6;

export const shiftOf = (rates: OldAndNew<Rate>): number => Math.abs(rateOf(rates.new) - rateOf(rates.old));

export const isBeyondChance = (rates: OldAndNew<Rate>, needed: number): boolean =>
  evidenceOfDifference(rates.old, rates.new) >= needed;

/** Whether a share has moved beyond chance, and either by five points or by at least half a point and half its size. */
export function hasMoved(rates: OldAndNew<Rate>, needed: number): boolean {
  const [shift, { old, new: next }] = [shiftOf(rates), bothSides(rates, rateOf)];
  const base = Math.min(old, next, 1 - old, 1 - next);
  return (shift >= 0.05 || (shift >= LEAST_SHARE && shift >= base / 2)) && isBeyondChance(rates, needed);
}

export const roseOrFell = ({ old, new: next }: OldAndNew<number>): string => (next > old ? "rose" : "fell");

export const shareChart = (bars: readonly { label: string; rates: OldAndNew<Rate> }[]): FindingChart => ({
  unit: "share",
  bars: bars.slice(0, MOST_BARS).map(({ label, rates }) => ({ label, ...bothSides(rates, rateOf) })),
});
