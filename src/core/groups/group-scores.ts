import { levelOf } from "../score/ranking.ts";
import type { ScoredTable } from "../score/scored-table.ts";
import { type Grouping, OTHER_VALUES, sumByGroup } from "./grouping.ts";

interface GroupScore {
  /** Null for the rows with no value. */
  value: string | null;
  rows: number;
  mean: number;
}

export interface WorstGroups {
  groups: GroupScore[];
  /** All groups, listed or not. */
  total: number;
}

/** The `most` groups with the lowest mean row score, lowest first. Objects are made only for those. */
export function worstGroups(grouping: Grouping, { table, scores }: ScoredTable, most: number): WorstGroups {
  const { sizes, values } = grouping;
  const means = sumByGroup(grouping, table.index.rowPatterns, scores).map((sum, id) => sum / sizes[id]!);
  const levels = means.map(levelOf);
  const ids = [...sizes.keys()].filter((id) => sizes[id]! > 0 && id !== OTHER_VALUES);
  const highest = Float64Array.from(ids, (id) => levels[id]!).toSorted()[most - 1] ?? Infinity;
  const groups = ids
    .filter((id) => levels[id]! <= highest)
    .toSorted((a, b) => levels[a]! - levels[b]! || sizes[b]! - sizes[a]!)
    .slice(0, most)
    .map((id) => ({ value: values[id]!, rows: sizes[id]!, mean: means[id]! }));
  return { groups, total: ids.length };
}

/** The worst of two lists that share no group. */
export const worstOfBoth = (one: WorstGroups, other: WorstGroups, most: number): WorstGroups => ({
  groups: [...one.groups, ...other.groups]
    .toSorted((a, b) => levelOf(a.mean) - levelOf(b.mean) || b.rows - a.rows)
    .slice(0, most),
  total: one.total + other.total,
});
