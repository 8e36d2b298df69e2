import type { DropColumns } from "../../core/steps/drop-columns.ts";
import { FIRST_STEPS } from "../../core/steps/first-guess.ts";
import type { Rename } from "../../core/steps/rename.ts";
import type { Split } from "../../core/steps/split.ts";
import { plural, quoted } from "../../core/wording.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Choice, TextField } from "../ui/fields.tsx";
import { ColumnsPicker } from "./ColumnsPicker.tsx";
import { EntryInput, EntryList } from "./EntryList.tsx";
import { ColumnField, Columns, lacksColumn, LimitField, patternFault } from "./parts.tsx";
import type { StepView } from "./step-view.ts";

export const renameView: StepView<Rename> = {
  label: "Rename a column",
  describeEffect: () => "changes no cell",
  Title: ({ step: { column, to } }) => (
    <>
      Rename <Columns names={[column]} /> to <Columns names={[to]} />
    </>
  ),
  editor: {
    help: "The column keeps its weight and its rules. Later steps use the new name.",
    unfinished: ({ column, to }) => lacksColumn({ column }) || (["", column].includes(to.trim()) && "Type a new name."),
    stepsOf: ({ draft }) => [{ ...draft, to: draft.to.trim() }],
    Form: (props) => (
      <div className="form-grid">
        <ColumnField {...props} />
        <TextField label="New name" value={props.form.draft.to} onChange={(to) => props.setKeys({ to })} />
      </div>
    ),
  },
};

export const splitView: StepView<Split> = {
  label: "Split a column",
  describeEffect: ({ changed }, { into }) => `writes ${plural(changed, "cell")} in ${into.length} new columns`,
  Title: ({ step: { column, at, pattern, into } }) => (
    <>
      Split <Columns names={[column]} /> at {at === undefined ? `/${pattern}/` : at === " " ? "a space" : quoted(at)}{" "}
      into <Columns names={into} />
    </>
  ),
  editor: {
    help: "The new columns take its place and share its weight. The last one gets the rest of the text.",
    unfinished: ({ column, at, pattern, into }) =>
      lacksColumn({ column }) ||
      (!(at ?? pattern) && "Type the text to split at.") ||
      (into.some((name) => name.trim() === "") && "Name each new column.") ||
      patternFault(pattern ?? ""),
    stepsOf: ({ draft }) => [{ ...draft, into: draft.into.map((name) => name.trim()) }],
    Form: (props) => {
      const [{ draft }, { setKeys }] = [props.form, props];
      const [separator = "", isPattern] = [draft.at ?? draft.pattern, draft.pattern !== undefined];
      const splitAt = (text: string, asPattern: boolean): void =>
        setKeys({ at: asPattern ? undefined : text, pattern: asPattern ? text : undefined });
      // Names that were only guessed for one column are guessed again for the next.
      const areGuessed = String(draft.into) === String(FIRST_STEPS.split(draft.column).into);
      return (
        <div className="form-grid">
          <ColumnField
            {...props}
            setKeys={({ column }) => setKeys({ column, into: (areGuessed ? FIRST_STEPS.split(column) : draft).into })}
          />
          <TextField
            label={separator === " " ? "Split at (a space)" : "Split at"}
            value={separator}
            onChange={(text) => splitAt(text, isPattern)}
          />
          <Checkbox label="Regular expression" checked={isPattern} onChange={(isOn) => splitAt(separator, isOn)} />
          <EntryList noun="new column" entries={draft.into} fewest={2} blank="" onChange={(into) => setKeys({ into })}>
            {(name, change, number) => (
              <EntryInput
                label={`New column ${number}`}
                value={name}
                placeholder={`Name of part ${number}`}
                onChange={change}
              />
            )}
          </EntryList>
        </div>
      );
    },
  },
};

const COLUMN_TESTS = [
  ["columns", "that I choose"],
  ["below", "with many gaps"],
] as const;

export const dropColumnsView: StepView<DropColumns> = {
  label: "Drop columns",
  describeEffect: ({ columns }) => `drops ${plural(columns, "column")}`,
  Title: ({ step: { columns, below } }) =>
    columns ? (
      <>
        Drop <Columns names={columns} />
      </>
    ) : (
      `Drop columns with completeness under ${below}`
    ),
  editor: {
    unfinished: ({ columns }) => columns?.length === 0 && "Choose the columns to drop.",
    Form: ({ form: { draft }, names, setKeys }) => (
      <div className="form-grid">
        <Choice
          label="Drop columns"
          value={draft.columns ? "columns" : "below"}
          options={COLUMN_TESTS}
          onChange={(test) =>
            setKeys(test === "below" ? { below: 0.5, columns: undefined } : { below: undefined, columns: [] })
          }
        />
        {draft.columns ? (
          <ColumnsPicker
            label="Columns"
            names={names}
            chosen={draft.columns}
            nothing="Choose columns"
            onChange={(columns) => setKeys({ columns })}
          />
        ) : (
          <LimitField
            label="Minimum completeness"
            value={draft.below!}
            max={1}
            onChange={(below) => setKeys({ below })}
          />
        )}
      </div>
    ),
  },
};
