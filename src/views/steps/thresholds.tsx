import type { ReactNode } from "react";
import type { DropColumns } from "../../core/steps/drop-columns.ts";
import type { DropRows } from "../../core/steps/drop-rows.ts";
import { plural } from "../../core/wording.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { NumberField } from "../ui/NumberField.tsx";
import type { StepView } from "./step-view.ts";

interface LimitProps {
  position: number;
  name: "below" | "maxMissing";
  label: string;
  value: number;
}

function Limit({ position, name, label, value }: LimitProps): ReactNode {
  return (
    <NumberField
      label={`Step ${position + 1}: ${label}`}
      value={value}
      {...(name === "below" ? { max: 1 } : { whole: true })}
      onChange={(next) =>
        editSteps((steps) => steps.with(position, { ...steps[position]!, [name]: next }), `step ${position} ${name}`)
      }
    />
  );
}

export const dropRowsView: StepView<DropRows> = {
  label: "Drop rows",
  create: () => ({ op: "dropRows", below: 0.8 }),
  describeEffect: ({ rows }) => `drops ${plural(rows, "row")}`,
  Title: ({ step: { below, maxMissing }, position }) => (
    <>
      Drop rows{" "}
      {below !== undefined && (
        <>
          scoring under <Limit position={position} name="below" label="minimum score" value={below} />
        </>
      )}
      {maxMissing !== undefined && (
        <>
          with missing cells over{" "}
          <Limit position={position} name="maxMissing" label="maximum missing cells" value={maxMissing} />
        </>
      )}
    </>
  ),
};

export const dropColumnsView: StepView<DropColumns> = {
  label: "Drop columns",
  create: () => ({ op: "dropColumns", below: 0.5 }),
  describeEffect: ({ columns }) => `drops ${plural(columns, "column")}`,
  Title: ({ step, position }) => (
    <>
      Drop columns with completeness under{" "}
      <Limit position={position} name="below" label="minimum completeness" value={step.below} />
    </>
  ),
};
