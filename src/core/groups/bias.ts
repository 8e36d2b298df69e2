import type { AnyTable } from "../table/table.ts";
import { evidenceNeeded, evidenceOfDifference, type Rate, rateOf } from "./evidence.ts";
import { type Grouping, sumByGroup } from "./grouping.ts";

/** Lopsided is at least twice the rate of the other rows, and this much above it. */
const LEAST_LIFT = 2;
const LEAST_DIFFERENCE = 0.1;

/** A group that the steps thin out far more than the rest. */
export interface Bias {
  by: number;
  value: string;
  inside: Rate;
  outside: Rate;
  evidence: number;
}

/** The most lopsided group of one grouping, if it has one. `comparisons` counts the groups of all that are searched. */
export function findBias(grouping: Grouping, result: AnyTable, comparisons: number): Bias | undefined {
  const dropped = sumByGroup(
    grouping,
    result.index.rowPatterns,
    result.keptCounts.map((count) => Number(count === 0)),
  );
  const all = { hits: dropped.reduce((sum, count) => sum + count), rows: result.rowCount };
  let worst: Bias | undefined;
  for (const [id, value] of grouping.values.entries()) {
    const inside = { hits: dropped[id]!, rows: grouping.sizes[id]! };
    const outside = { hits: all.hits - inside.hits, rows: all.rows - inside.rows };
    if (value === null || rateOf(inside) < Math.max(LEAST_LIFT * rateOf(outside), rateOf(outside) + LEAST_DIFFERENCE))
      continue;
    const evidence = evidenceOfDifference(inside, outside);
    if (evidence > Math.max(evidenceNeeded(comparisons), worst?.evidence ?? 0))
      worst = { by: grouping.column, value, inside, outside, evidence };
  }
  return worst;
}
