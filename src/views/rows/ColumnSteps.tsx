import type { ReactNode } from "react";
import { FIRST_STEPS } from "../../core/steps/first-guess.ts";
import type { Op, Step } from "../../core/steps/registry.ts";
import type { GridColumn } from "../../state/grid-columns.ts";
import { openStepEditor } from "../../state/recipe/step-edits.ts";
import { activeFile } from "../../state/store.ts";
import { StepMenuItems } from "../steps/AddStep.tsx";

function draftFor(op: Op, { name, place, type: sampled }: GridColumn): Step {
  const type = activeFile()!.analysis?.profiles?.get(place)?.reading.type ?? sampled;
  if (op === "convert" && (type === "date" || type === "boolean")) return { op, column: name, to: type };
  return op === "dropRows" ? { op, where: [{ column: name, present: false }] } : FIRST_STEPS[op](name);
}

/** Every step, as a draft for one column. */
export default function ColumnSteps({ column }: { column: GridColumn }): ReactNode {
  return <StepMenuItems onSelect={(op) => openStepEditor(draftFor(op, column))} />;
}
