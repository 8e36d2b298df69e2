import type { RecordedPeriod } from "../../core/audit/types.ts";
import { sum } from "../../core/collections.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { type Ledger, rowsOf } from "./ledger.ts";

/** A gap is long when it is this many days, and this many of the feed's usual gaps. */
const LONG_GAP = 7;
/** Rows beyond a long gap are the feed again once they are this share of a usual period. */
const LEAST_SHARE = 0.2;

/** The size of the period that the middle row is in, which a few strays cannot move. */
function usualSize(sizes: readonly number[]): number {
  let left = sum(sizes) / 2;
  return sizes.toSorted((a, b) => b - a).find((size) => (left -= size) <= 0) ?? 0;
}

/**
 * The first and last instants of the feed: the folder's periods, and the delivery's but for its strays. Those lie
 * beyond a long gap, and are too few to be the feed resuming, or are one record among others.
 */
export function feedSpan(ledger: Ledger, counted: readonly RecordedPeriod[]): number[] {
  const filled = counted
    .map((each) => ({ ...each, rows: each.rows + rowsOf(ledger.periods[each.period]?.parts) }))
    .filter(({ rows, records }) => rows + records > 0);
  const usual = usualSize(filled.map(({ rows }) => rows));
  const full = filled.filter(({ rows }) => rows >= usual / 2);
  const gaps = full.slice(1).map(({ start }, at) => start - full[at]!.end);
  const longGap = LONG_GAP * Math.max(DAY_MS, gaps.toSorted((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0);

  const clusters: RecordedPeriod[][] = [];
  for (const each of filled) {
    if (each.start - (clusters.at(-1)?.at(-1)!.end ?? -Infinity) > longGap) clusters.push([]);
    clusters.at(-1)!.push(each);
  }
  const delivered = sum(filled.map(({ records }) => records));
  const believed = clusters.filter((cluster) => {
    if (cluster.some(({ period }) => ledger.periods[period]?.parts.length)) return true;
    const [first, last] = [cluster[0]!, cluster.at(-1)!];
    // A feed may come back as a trickle, which adds up over its deliveries.
    const earlier = Object.entries(ledger.strays).filter(
      ([period, { start }]) =>
        start >= first.start - longGap && start <= last.end + longGap && !cluster.some((own) => own.period === period),
    );
    const rows = sum([...cluster.map((each) => each.rows), ...earlier.map(([, { parts }]) => rowsOf(parts))]);
    const isLone = delivered > 2 && earlier.length === 0 && sum(cluster.map(({ records }) => records)) === 1;
    return rows >= LEAST_SHARE * usual && !isLone;
  });
  const known = Object.values(ledger.periods);
  const periods = [...known, ...(known.length + believed.length > 0 ? believed.flat() : filled)];
  const starts = periods.map(({ start }) => start).toSorted((a, b) => a - b);
  return starts.length > 0 ? [starts[0]!, starts.at(-1)!] : [];
}
