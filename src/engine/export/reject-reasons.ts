import type { AddedColumn } from "../../core/export/plan.ts";
import { hasBit } from "../../core/gaps/patterns.ts";
import type { Weighting } from "../../core/score/weighting.ts";
import { weightsAfterSteps } from "../../core/score/weights-after-steps.ts";
import { type Step, titleOf } from "../../core/steps/registry.ts";
import { type AnyTable, isScored, keepsRow } from "../../core/table/table.ts";
import type { Evaluation } from "../steps/evaluation.ts";

/** The cells that a row threshold holds against the rows of a pattern, as in "missing zip, city; invalid qty". */
function costlyCells(step: Step, table: AnyTable, { weights, required }: Weighting, pattern: number): string {
  if (step.op !== "dropRows") return "";
  const { missing, invalid = null, words } = table.index.patterns;
  const costs = (column: number): boolean => Boolean(step.below && (weights[column] || required[column]));
  const list = (state: string, plane: Uint32Array | null, allCount: boolean): string | [] => {
    const names = table.columns
      .filter((_, at) => isScored(table, at) && hasBit(plane, words, pattern, at) && (allCount || costs(at)))
      .map(({ name }) => name);
    return names.length > 0 ? `${state} ${names.join(", ")}` : [];
  };
  return [list("missing", missing, step.maxMissing !== undefined), list("invalid", invalid, false)].flat().join("; ");
}

/** The columns that say where each rejected row came from, and which step dropped it for which cells. */
export function reasonColumns({ tables, effects, source, context }: Evaluation, steps: readonly Step[]): AddedColumn[] {
  const droppers = steps.flatMap((step, position) =>
    effects[position]!.rows > 0 ? { step, position, reasons: new Map<number, string>() } : [],
  );
  const reasonOf = (row: number): string => {
    const { step, position, reasons } = droppers.find((each) => !keepsRow(tables[each.position + 1]!, row))!;
    const before = tables[position]!;
    const pattern = before.index.rowPatterns.of(row);
    if (!reasons.has(pattern)) {
      const title = titleOf(step, position);
      const cells = costlyCells(step, before, weightsAfterSteps(before, source.weighting, context), pattern);
      reasons.set(pattern, cells ? `${title}: ${cells}` : title);
    }
    return reasons.get(pattern)!;
  };
  return [
    { name: "source_row", type: "number", cellOf: (row) => String(row + 1) },
    { name: "reason", type: "string", cellOf: reasonOf },
  ];
}
