import type { Op, Step, StepOf } from "../../core/steps/registry.ts";
import { dropColumnsView, renameView, splitView } from "./column-steps.tsx";
import { convertView } from "./convert.tsx";
import { fillView } from "./fill/view.tsx";
import { dropDuplicatesView, dropRowsView } from "./row-steps.tsx";
import type { StepView } from "./step-view.ts";
import { caseView, replaceTextView, trimView } from "./text-steps.tsx";
import { editView, reconcileView, replaceView, setView } from "./value-steps.tsx";

/** A kind of step that has no entry here fails to compile. */
const STEP_VIEWS: { [K in Op]: StepView<StepOf<K>> } = {
  fill: fillView,
  trim: trimView,
  case: caseView,
  replaceText: replaceTextView,
  replace: replaceView,
  convert: convertView,
  set: setView,
  reconcile: reconcileView,
  edit: editView,
  rename: renameView,
  split: splitView,
  dropColumns: dropColumnsView,
  dropRows: dropRowsView,
  dropDuplicates: dropDuplicatesView,
};

export const viewOf = (op: Op): StepView<Step> => STEP_VIEWS[op] as StepView<Step>;
