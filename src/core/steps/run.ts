import type { Step } from "../recipe/schema.ts";
import { dropColumns } from "./drop-columns.ts";
import { dropRows } from "./drop-rows.ts";
import type { Stage } from "./stage.ts";

/** The source, and then the table after each step. */
export function runSteps(source: Stage, steps: readonly Step[]): Stage[] {
  const stages = [source];
  for (const step of steps) {
    const input = stages.at(-1)!;
    stages.push(step.op === "dropRows" ? dropRows(input, step) : dropColumns(input, step));
  }
  return stages;
}
