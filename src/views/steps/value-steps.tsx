import { ArrowRight } from "lucide-react";
import type { Edit } from "../../core/steps/edit.ts";
import type { Reconcile } from "../../core/steps/reconcile.ts";
import type { Replace } from "../../core/steps/replace.ts";
import type { SetValue } from "../../core/steps/set.ts";
import { formatCount, listed, plural, quoted } from "../../core/wording.ts";
import { Choice, TextField } from "../ui/fields.tsx";
import { ColumnsPicker } from "./ColumnsPicker.tsx";
import { EntryInput, EntryList } from "./EntryList.tsx";
import { changesCells, ColumnField, Columns, describeValue, lacksColumn, Where, WhereField } from "./parts.tsx";
import type { StepView } from "./step-view.ts";

function describeReplacements({ values }: Replace): string {
  const [target, ...others] = new Set(values.map(({ to }) => to));
  if (target === undefined || others.length > 0) return plural(values.length, "value");
  const sources = values.map(({ from }) => describeValue(from));
  return `${listed(sources, sources.length, 3)} with ${describeValue(target)}`;
}

export const replaceView: StepView<Replace> = {
  label: "Replace values",
  describeEffect: changesCells,
  Title: ({ step }) => (
    <>
      Replace {describeReplacements(step)} in <Columns names={[step.column]} />
      <Where filter={step.where} />
    </>
  ),
  editor: {
    help: "A cell is replaced when the whole of it is the old value. An empty new value makes it a gap.",
    unfinished: (draft) =>
      lacksColumn(draft) || (draft.values.every(({ from }) => from === "") && "Type a value to replace."),
    stepsOf: ({ draft }) => [{ ...draft, values: draft.values.filter(({ from }) => from !== "") }],
    Form: (props) => (
      <div className="form-grid">
        <ColumnField {...props} />
        <EntryList
          noun="value"
          entries={props.form.draft.values}
          fewest={1}
          blank={{ from: "", to: null }}
          onChange={(values) => props.setKeys({ values })}
        >
          {({ from, to }, change, number) => (
            <>
              <EntryInput
                label={`Old value ${number}`}
                value={from}
                placeholder="old value"
                onChange={(text) => change({ from: text, to })}
              />
              <ArrowRight size={13} aria-hidden />
              <EntryInput
                label={`New value ${number}`}
                value={to}
                placeholder="a gap"
                onChange={(text) => change({ from, to: text || null })}
              />
            </>
          )}
        </EntryList>
        <WhereField {...props} />
      </div>
    ),
  },
};

const WRITTEN = [
  ["value", "a value"],
  ["gap", "a gap"],
] as const;

export const setView: StepView<SetValue> = {
  label: "Set or clear cells",
  describeEffect: changesCells,
  Title: ({ step: { column, value, where } }) => (
    <>
      {value === null ? "Clear" : "Set"} <Columns names={[column]} />
      {value !== null && ` to ${describeValue(value)}`}
      <Where filter={where} />
    </>
  ),
  editor: {
    help: "Every cell of the column is written, gaps too, unless you add a condition.",
    unfinished: (draft) => lacksColumn(draft) || (draft.value === "" && "Type the value to write."),
    Form: (props) => {
      const [{ value }, { setKeys }] = [props.form.draft, props];
      return (
        <div className="form-grid">
          <ColumnField {...props} />
          <Choice
            label="Write"
            value={value === null ? "gap" : "value"}
            options={WRITTEN}
            onChange={(kind) => setKeys({ value: kind === "gap" ? null : "" })}
          />
          {value !== null && (
            <TextField label="Value" value={String(value)} onChange={(text) => setKeys({ value: text })} />
          )}
          <WhereField {...props} />
        </div>
      );
    },
  },
};

export const reconcileView: StepView<Reconcile> = {
  label: "Follow the majority",
  describeEffect: changesCells,
  Title: ({ step: { column, by, where } }) => (
    <>
      Give <Columns names={[column]} /> the majority value of its <Columns names={by} />
      <Where filter={where} />
    </>
  ),
  editor: {
    help: "Each group of rows takes the value that more than half of it has, such as the city of a zip code. A group with no majority stays as it is.",
    unfinished: (draft) => lacksColumn(draft) || (draft.by.length === 0 && "Choose the columns that make a group."),
    Form: (props) => (
      <div className="form-grid">
        <ColumnField {...props} />
        <ColumnsPicker
          label="Group by"
          names={props.names.filter((name) => name !== props.form.draft.column)}
          chosen={props.form.draft.by}
          nothing="Choose columns"
          onChange={(by) => props.setKeys({ by })}
        />
        <WhereField {...props} />
      </div>
    ),
  },
};

export const editView: StepView<Edit> = {
  label: "Edit cells",
  describeEffect: (effect) =>
    changesCells(effect) + (effect.skipped?.count ? `, finds no row for ${formatCount(effect.skipped.count)}` : ""),
  Title: ({ step: { cells } }) =>
    cells.length === 1 ? (
      <>
        Change one {quoted(cells[0]!.from)} to {describeValue(cells[0]!.to)} in <Columns names={[cells[0]!.column]} />
      </>
    ) : (
      <>
        Edit {plural(cells.length, "cell")} in <Columns names={[...new Set(cells.map(({ column }) => column))]} />
      </>
    ),
  editor: {
    Form: ({ form: { draft }, setKeys }) => (
      <div className="form-grid">
        <EntryList noun="edit" entries={draft.cells} fewest={1} onChange={(cells) => setKeys({ cells })}>
          {(cell, change) => {
            const label = `${cell.column} of ${listed(cell.row.map(quoted), cell.row.length, 2)}`;
            return (
              <>
                <span className="clipped spacer hint" title={`${label}, which was ${quoted(cell.from)}`}>
                  {label}
                </span>
                <EntryInput
                  label={label}
                  value={cell.to}
                  placeholder="a gap"
                  onChange={(text) => change({ ...cell, to: text || null })}
                />
              </>
            );
          }}
        </EntryList>
      </div>
    ),
    Advice: ({ form: { draft } }) => (
      <p className="muted hint">
        Each edit finds its row by {listed(draft.by)}, and never by its number. To add one, type in a cell of the grid.
      </p>
    ),
  },
};
