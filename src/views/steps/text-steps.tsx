import type { Case } from "../../core/steps/case.ts";
import type { ReplaceText } from "../../core/steps/replace-text.ts";
import type { Trim } from "../../core/steps/trim.ts";
import { describeUnitChange } from "../../core/steps/unit-change.ts";
import { quoted } from "../../core/wording.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Choice, TextField } from "../ui/fields.tsx";
import { ColumnsPicker } from "./ColumnsPicker.tsx";
import { changesCells, ColumnField, Columns, lacksColumn, patternFault, Where, WhereField } from "./parts.tsx";
import type { StepView } from "./step-view.ts";

export const trimView: StepView<Trim> = {
  label: "Trim spaces",
  describeEffect: changesCells,
  Title: ({ step: { columns = ["every column"], inner, where } }) => (
    <>
      Trim <Columns names={columns} />
      {inner && " and collapse inner spaces"}
      <Where filter={where} />
    </>
  ),
  editor: {
    Form: (props) => (
      <div className="form-grid">
        <ColumnsPicker
          label="Trim"
          names={props.names}
          chosen={props.form.draft.columns ?? []}
          nothing="every column"
          onChange={(columns) => props.setKeys({ columns: columns.length > 0 ? columns : undefined })}
        />
        <Checkbox
          label="Collapse inner spaces too"
          hint="Each run of spaces, tabs or line breaks becomes one space"
          checked={props.form.draft.inner ?? false}
          onChange={(isOn) => props.setKeys({ inner: isOn || undefined })}
        />
        <WhereField {...props} />
      </div>
    ),
  },
};

const CASES = [
  ["lower", "lower case"],
  ["upper", "UPPER CASE"],
  ["title", "Title Case"],
] as const;

export const caseView: StepView<Case> = {
  label: "Change letter case",
  describeEffect: changesCells,
  Title: ({ step: { column, to, where } }) => (
    <>
      Write <Columns names={[column]} /> in {to} case
      <Where filter={where} />
    </>
  ),
  editor: {
    unfinished: lacksColumn,
    Form: (props) => (
      <div className="form-grid">
        <ColumnField {...props} />
        <Choice label="Write in" value={props.form.draft.to} options={CASES} onChange={(to) => props.setKeys({ to })} />
        <WhereField {...props} />
      </div>
    ),
  },
};

function describeReplacement(step: ReplaceText): string {
  const ofUnit = describeUnitChange(step);
  if (ofUnit) return ofUnit[0]!.toUpperCase() + ofUnit.slice(1);
  const found = step.regex ? `/${step.find}/` : quoted(step.find);
  return step.with === "" ? `Remove ${found} from` : `Replace ${found} with ${quoted(step.with)} in`;
}

export const replaceTextView: StepView<ReplaceText> = {
  label: "Find and replace text",
  describeEffect: changesCells,
  Title: ({ step }) => (
    <>
      {describeReplacement(step)} <Columns names={[step.column]} />
      <Where filter={step.where} />
    </>
  ),
  editor: {
    help: "Every occurrence inside a cell is replaced. Letter case counts.",
    unfinished: ({ find, regex = false, ...draft }) =>
      lacksColumn(draft) || (find === "" && "Type the text to find.") || (regex && patternFault(find)),
    Form: (props) => {
      const [{ draft }, { setKeys }] = [props.form, props];
      return (
        <div className="form-grid">
          <ColumnField {...props} />
          <TextField label="Find" value={draft.find} onChange={(find) => setKeys({ find })} />
          <TextField
            label="Replace with"
            value={draft.with}
            placeholder={draft.regex ? "nothing; $1 is the first group" : "nothing"}
            onChange={(text) => setKeys({ with: text })}
          />
          <Checkbox
            label="Regular expression"
            checked={draft.regex ?? false}
            onChange={(isOn) => setKeys({ regex: isOn || undefined })}
          />
          <WhereField {...props} />
        </div>
      );
    },
  },
};
