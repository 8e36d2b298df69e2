import { evidenceOfDifference, type Rate, rateOf } from "../../groups/evidence.ts";
import { bothSides, type ColumnDigest, type Finding, type FindingChart, type OldAndNew } from "../types.ts";

/** A column that both deliveries have. */
export interface ColumnPair extends OldAndNew<ColumnDigest> {
  /** The evidence that is beyond chance, given how many columns are searched. */
  needed: number;
}

/** Its size is a share of the column's values. */
export type ColumnFinding = Omit<Finding, "column">;

/** Less than this share of a column never matters. */
export const LEAST_SHARE = 0.005;

export const MOST_BARS = 6;

export const shiftOf = (rates: OldAndNew<Rate>): number => Math.abs(rateOf(rates.new) - rateOf(rates.old));

export const isBeyondChance = (rates: OldAndNew<Rate>, needed: number): boolean =>
  evidenceOfDifference(rates.old, rates.new) >= needed;

/** Beyond chance, and by five points, or by half a point if that is half as much again. */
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
