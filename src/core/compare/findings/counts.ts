import { evidenceOfDifference, rateOf } from "../../groups/evidence.ts";
import { formatCount, formatPercent, quoted } from "../../wording.ts";
import { bothSides, type Finding, type OldAndNew } from "../types.ts";
import { type ColumnFinding, type ColumnPair, hasMoved, roseOrFell, shareChart, shiftOf } from "./judge.ts";

/** Months differ by less than this in their working days. */
const LEAST_ROW_CHANGE = 0.2;
/** Rows are taken to be rare events among this many chances, which makes their count a Poisson one. */
const CHANCES = 1000;

export function rowCountFinding(rows: OldAndNew<number>, needed: number): Finding | undefined {
  const larger = Math.max(rows.old, rows.new);
  const size = Math.abs(rows.new - rows.old) / larger;
  const rates = bothSides(rows, (hits) => ({ hits, rows: CHANCES * larger }));
  const isOneEmpty = size === 1;
  if (!isOneEmpty && !(size >= LEAST_ROW_CHANGE && evidenceOfDifference(rates.old, rates.new) >= needed)) return;
  const by = isOneEmpty ? "" : ` by ${formatCount(100 * Math.abs(rows.new / rows.old - 1))}%,`;
  return {
    kind: "row-count",
    column: null,
    message: `The number of rows ${roseOrFell(rows)}${by} from ${formatCount(rows.old)} to ${formatCount(rows.new)}.`,
    size,
    chart: { unit: "rows", bars: [{ label: "Rows", ...rows }] },
  };
}

export function gapFinding(pair: ColumnPair, kind: "missing" | "invalid"): ColumnFinding | undefined {
  // Only a present cell can be invalid, so more gaps must not read as fewer invalid values.
  const rates = bothSides(pair, (side) => ({
    hits: side[kind],
    rows: side.applicable - (kind === "invalid" ? side.missing : 0),
  }));
  if (!hasMoved(rates, pair.needed)) return;
  const [shares, label] = [bothSides(rates, rateOf), kind === "missing" ? "Missing" : "Invalid"];
  return {
    kind,
    message: `${label} values in ${quoted(pair.new.name)} ${roseOrFell(shares)} from ${formatPercent(shares.old)} to ${formatPercent(shares.new)}.`,
    size: shiftOf(rates),
    chart: shareChart([{ label, rates }]),
  };
}
