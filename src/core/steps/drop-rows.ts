import { countSet } from "../gaps/patterns.ts";
import type { DropRows } from "../recipe/schema.ts";
import type { NewArray } from "../score/array-pool.ts";
import { isUnder } from "../score/row-scores.ts";
import type { Stage } from "./stage.ts";

export function dropRows(stage: Stage, { below = 0, maxMissing }: DropRows, newArray: NewArray): Stage {
  const { patterns, scores, columns, counts: before } = stage;
  const counts = newArray(before.length);
  // Without a branch, which a wide table's scores would make a coin toss.
  for (let pattern = 0; pattern < counts.length; pattern++)
    counts[pattern] = before[pattern]! * +!isUnder(scores[pattern]!, below);
  if (maxMissing === undefined) return { ...stage, counts };
  for (let pattern = 0; pattern < counts.length; pattern++)
    if (countSet(patterns.missing, pattern, columns) > maxMissing) counts[pattern] = 0;
  return { ...stage, counts };
}
