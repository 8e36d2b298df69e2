import type { ReactNode } from "react";
import type { Trim } from "../../core/steps/trim.ts";
import { listed, plural } from "../../core/wording.ts";
import { useDescription } from "../../state/hooks.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Name } from "../ui/Name.tsx";
import { ColumnsPicker } from "./ColumnsPicker.tsx";
import type { EditorProps, StepView } from "./step-view.ts";

function TrimForm({ form: { draft }, onChange }: EditorProps<Trim>): ReactNode {
  const names = useDescription().columns.flatMap(({ name, vanished }) => (vanished ? [] : name));
  return (
    <div className="form-grid">
      <ColumnsPicker
        label="Trim"
        names={names}
        chosen={draft.columns ?? []}
        nothing="every column"
        onChange={(columns) => onChange({ draft: { ...draft, columns: columns.length > 0 ? columns : undefined } })}
      />
      <Checkbox
        label="Collapse inner spaces too"
        hint="Each run of spaces, tabs or line breaks becomes one space"
        checked={draft.inner ?? false}
        onChange={(isOn) => onChange({ draft: { ...draft, inner: isOn || undefined } })}
      />
    </div>
  );
}

export const trimView: StepView<Trim> = {
  label: "Trim spaces",
  create: () => ({ op: "trim" }),
  describeEffect: ({ changed }) => `changes ${plural(changed, "cell")}`,
  Title: ({ step: { columns, inner } }) => (
    <>
      Trim{" "}
      <b>
        <Name text={columns ? listed(columns) : "every column"} />
      </b>
      {inner && <span className="muted">and collapse inner spaces</span>}
    </>
  ),
  editor: {
    Form: TrimForm,
    stepsOf: ({ draft }) => [draft],
    Advice: () => (
      <p className="muted hint">
        Trimming removes spaces and invisible characters from both ends of a cell. Missing cells stay as they are. The
        grid marks each changed cell.
      </p>
    ),
  },
};
