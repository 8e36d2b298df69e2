import { type ReactNode, useEffect } from "react";
import { type Fill, isModelled } from "../../../core/fill/registry.ts";
import { columnFinder } from "../../../core/names.ts";
import { formatCount, plural } from "../../../core/wording.ts";
import { useColumnNames } from "../../../state/hooks.ts";
import { changeRowOrder, type OpenFile } from "../../../state/store.ts";
import { Name } from "../../ui/Name.tsx";
import type { EditorProps, StepView } from "../step-view.ts";
import { BacktestList } from "./BacktestList.tsx";
import { stepOf } from "./fill-draft.ts";
import { FillDistributionChart } from "./FillDistributionChart.tsx";
import { FillForm } from "./FillForm.tsx";
import { describeMethod } from "./methods.tsx";

/** A fill of the column that no step fills yet and whose gaps cost most. */
function likelyFill({ history, result, details }: OpenFile): Fill {
  const { steps = [] } = history.current.request.recipe;
  const ranked = result.description.columns.flatMap(({ name, missing, completeness, vanished }, column) => {
    if (vanished) return [];
    if (steps.some((step) => step.op === "fill" && step.column === name)) return { name, rank: 0.5 };
    // A column without values has nothing to fill from.
    return { name, rank: completeness === 0 ? 0.75 : (details?.values.gains[column] ?? 0) + Number(missing > 0) };
  });
  return { op: "fill", column: ranked.toSorted((a, b) => b.rank - a.rank)[0]!.name, method: "auto" };
}

/** The back-test. While it shows, the grid is narrowed to the gaps that the fill is for. */
function Advice({ form: { draft }, before, onChange }: EditorProps<Fill>): ReactNode {
  const column = columnFinder(useColumnNames())(draft.column);
  useEffect(() => {
    if (column === undefined) return;
    changeRowOrder({ chips: [{ focus: { missing: [column] }, label: `Gaps of ${draft.column}` }], show: "all" });
  }, [column, draft.column]);
  return (
    column !== undefined && (
      <BacktestList draft={draft} before={before} onChoose={(change) => onChange({ draft: { ...draft, ...change } })} />
    )
  );
}

export const fillView: StepView<Fill> = {
  label: "Fill gaps",
  create: likelyFill,
  describeEffect: ({ filled, unfilled, methods }, { method }) =>
    `fills ${plural(filled, "cell")}` +
    (unfilled > 0 ? `, leaves ${formatCount(unfilled)}` : "") +
    (method === "auto" && methods.length > 0 ? ` by ${methods.join(", then ")}` : ""),
  Title: ({ step }) => (
    <>
      Fill{" "}
      <b>
        <Name text={step.column} />
      </b>{" "}
      <span className="muted">{describeMethod(step)}</span>
    </>
  ),
  editor: {
    Form: FillForm,
    stepsOf: ({ draft, otherColumns }) =>
      stepOf(draft)
        ? [...new Set([draft.column, ...otherColumns])].flatMap((column) => stepOf(draft, column) ?? [])
        : [],
    Outcome: ({ step, preview: { effect, distribution } }) => (
      <>
        <FillDistributionChart distribution={distribution} />
        {effect.methods.some(isModelled) && !step.match && (
          <p className="muted hint">
            Modelled values sit closer together than real ones, so they understate the spread. Regression can use
            observed values instead.
          </p>
        )}
      </>
    ),
    Advice,
  },
};
