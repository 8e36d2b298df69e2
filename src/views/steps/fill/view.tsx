import { type ReactNode, useEffect } from "react";
import { type Fill, isModelled } from "../../../core/fill/registry.ts";
import { filledCells, formatCount } from "../../../core/wording.ts";
import { useColumnNames, useDescription } from "../../../state/hooks.ts";
import { changeRowOrder, type OpenFile } from "../../../state/store.ts";
import { Name } from "../../ui/Name.tsx";
import type { EditorProps, StepView } from "../step-view.ts";
import { BacktestList } from "./BacktestList.tsx";
import { nameAfter, stepOf } from "./fill-draft.ts";
import { FillDistributionChart } from "./FillDistributionChart.tsx";
import { FillDoubts } from "./FillDoubts.tsx";
import { FillForm } from "./FillForm.tsx";
import { describeMethod } from "./methods.tsx";

/** A fill of the column that no step fills yet and whose gaps cost most. */
function likelyFill({ history, result, details }: OpenFile): Fill {
  const { steps = [] } = history.current.request.recipe;
  const ranked = result.description.columns.flatMap(({ name: fileName, missing, completeness, vanished }, column) => {
    const name = nameAfter(steps, fileName);
    if (vanished || name === undefined) return [];
    if (steps.some((step) => step.op === "fill" && step.column === name)) return { name, rank: 0.5 };
    // A column without values has nothing to fill from.
    return { name, rank: completeness === 0 ? 0.75 : (details?.values.gains[column] ?? 0) + Number(missing > 0) };
  });
  return { op: "fill", column: ranked.toSorted((a, b) => b.rank - a.rank)[0]?.name ?? "", method: "auto" };
}

/** The back-test. While it shows, the grid is narrowed to the gaps that the fill is for. */
function Advice({ form: { draft }, before, names, onChange }: EditorProps<Fill>): ReactNode {
  const column = useColumnNames().findIndex((name) => nameAfter(before, name) === draft.column);
  // New missing values take the chip away, and it has to come back.
  const { key } = useDescription();
  useEffect(() => {
    const chips = column < 0 ? [] : [{ focus: { missing: [column] }, label: `Gaps of ${draft.column}` }];
    changeRowOrder({ chips, show: "all" });
  }, [column, draft.column, key]);
  return (
    names.includes(draft.column) && (
      <BacktestList draft={draft} before={before} onChoose={(change) => onChange({ draft: { ...draft, ...change } })} />
    )
  );
}

export const fillView: StepView<Fill> = {
  label: "Fill gaps",
  create: likelyFill,
  describeEffect: ({ filled, guessed, unfilled, methods }, { method }) =>
    `fills ${filledCells(filled, guessed)}` +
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
    Doubts: FillDoubts,
    unfinished: ({ column }) => column.trim() === "" && "Give the new column a name.",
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
