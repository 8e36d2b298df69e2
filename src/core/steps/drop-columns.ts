import { columnGaps } from "../gaps/completeness.ts";
import { columnMask } from "../gaps/patterns.ts";
import type { DropColumns } from "../recipe/schema.ts";
import type { NewArray } from "../score/array-pool.ts";
import { isUnder, scorePatterns } from "../score/row-scores.ts";
import { hasColumn, type Stage } from "./stage.ts";

export function dropColumns(stage: Stage, { below }: DropColumns, newArray: NewArray): Stage {
  const { patterns, weighting } = stage;
  // A column that applies in no remaining row has no completeness to fall short with.
  const stays = columnGaps(patterns, stage.counts).map(
    ({ completeness }, column) => hasColumn(stage, column) && !isUnder(completeness ?? 1, below),
  );
  if (stays.every((kept, column) => kept === hasColumn(stage, column))) return stage;
  const remaining = {
    weights: weighting.weights.map((weight, column) => (stays[column] ? weight : 0)),
    required: weighting.required.map((flag, column) => (stays[column] ? flag : 0)),
  };
  return {
    ...stage,
    columns: columnMask(patterns.columnCount, (column) => stays[column]!),
    weighting: remaining,
    scores: scorePatterns(patterns, remaining, newArray),
  };
}
