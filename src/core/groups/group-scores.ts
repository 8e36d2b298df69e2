import { levelOf } from "../score/ranking.ts";
import type { ScoredTable } from "../score/scored-table.ts";
import { type Grouping, OTHER_VALUES, sumByGroup } from "./grouping.ts";

export interface GroupScore {
  id: number;
  /** Null for the rows with no value, and for the rest when there are too many groups. */
  value: string | null;
  isRest: boolean;
  rows: number;
  mean: number;
}

/** The mean row score of each group, lowest first. */
export function groupScores(grouping: Grouping, { table, scores }: ScoredTable): GroupScore[] {
  const sums = sumByGroup(grouping, table.index.rowPatterns, scores);
  return grouping.sizes
    .map((rows, id) => ({ id, value: grouping.values[id]!, isRest: id === OTHER_VALUES, rows, mean: sums[id]! / rows }))
    .filter(({ rows }) => rows > 0)
    .toSorted((a, b) => levelOf(a.mean) - levelOf(b.mean) || b.rows - a.rows);
}
