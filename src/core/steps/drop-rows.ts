import { countSet } from "../gaps/patterns.ts";
import type { DropRows } from "../recipe/schema.ts";
import { isUnder } from "../score/row-scores.ts";
import type { Stage } from "./stage.ts";

export function dropRows(stage: Stage, { below = 0, maxMissing }: DropRows): Stage {
  const { patterns, scores, columns } = stage;
  const counts = stage.counts.slice();
  for (let pattern = 0; pattern < counts.length; pattern++) {
    const tooEmpty = maxMissing !== undefined && countSet(patterns.missing, pattern, columns) > maxMissing;
    if (tooEmpty || isUnder(scores[pattern]!, below)) counts[pattern] = 0;
  }
  return { ...stage, counts };
}
