import type { Op, Step, StepOf } from "../../core/steps/registry.ts";
import { fillView } from "./fill/view.tsx";
import type { StepView } from "./step-view.ts";
import { dropColumnsView, dropRowsView } from "./thresholds.tsx";
import { trimView } from "./trim.tsx";

/** In the order of their buttons. A kind of step that has no entry here fails to compile. */
export const STEP_VIEWS: { [K in Op]: StepView<StepOf<K>> } = {
  fill: fillView,
  trim: trimView,
  dropRows: dropRowsView,
  dropColumns: dropColumnsView,
};

export const viewOf = (op: Op): StepView<Step> => STEP_VIEWS[op] as StepView<Step>;
