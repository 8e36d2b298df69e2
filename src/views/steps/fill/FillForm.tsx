import { type ReactNode, useState } from "react";
import { type Fill, FILL_METHODS, type FillMethod, type FillOption } from "../../../core/fill/registry.ts";
import { useDescription } from "../../../state/hooks.ts";
import { Field } from "../../ui/Field.tsx";
import { ColumnsPicker } from "../ColumnsPicker.tsx";
import type { EditorProps } from "../step-view.ts";
import { METHOD_LABELS, OPTION_FIELDS } from "./methods.tsx";

const NEW_COLUMN = "new";

export function FillForm({ form: { draft, otherColumns }, before, names, onChange }: EditorProps<Fill>): ReactNode {
  const { columns } = useDescription();
  const { column, method } = draft;
  const change = (part: Partial<Fill>): void => onChange({ draft: { ...draft, ...part } });
  const place = names.indexOf(column);
  const [wantsNew, setWantsNew] = useState(false);
  // The chosen column may be gone once the file is read with other settings.
  const isNaming = wantsNew || place < 0;
  const rest = names.filter((name) => name !== column);
  // A step that changes values can leave gaps in a column that had none.
  const isAsInFile = before.every(({ op }) => op === "fill" || op === "dropRows");
  const complete = new Set(columns.flatMap(({ name, missing }) => (isAsInFile && missing === 0 ? name : [])));
  const chooseColumn = (chosen: string): void => {
    setWantsNew(chosen === NEW_COLUMN);
    change(chosen === NEW_COLUMN ? { column: "", method: "constant" } : { column: names[Number(chosen)]! });
  };

  return (
    <div className="form-grid">
      <Field label="Fill">
        {(id) => (
          <select
            id={id}
            className="field"
            value={isNaming ? NEW_COLUMN : place}
            onChange={({ target }) => chooseColumn(target.value)}
          >
            {names.map((name, at) => (
              <option key={name} value={at}>
                {name}
              </option>
            ))}
            <option value={NEW_COLUMN}>A new column…</option>
          </select>
        )}
      </Field>
      {isNaming && (
        <Field label="Name">
          {(id) => (
            <input
              id={id}
              type="text"
              className="field"
              value={column}
              onChange={({ target }) => {
                setWantsNew(true);
                change({ column: target.value });
              }}
            />
          )}
        </Field>
      )}
      <ColumnsPicker
        label="Also fill"
        names={rest.filter((name) => !complete.has(name))}
        chosen={otherColumns}
        nothing="no other column"
        onChange={(chosen) => onChange({ otherColumns: chosen })}
      />
      <Field label="Method">
        {(id) => (
          <select
            id={id}
            className="field"
            value={method}
            onChange={({ target }) => change({ method: target.value as FillMethod })}
          >
            {Object.entries(METHOD_LABELS).map(([each, label]) => (
              <option key={each} value={each}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      {Object.entries(OPTION_FIELDS).map(
        ([option, OptionField]) =>
          FILL_METHODS[method].options.includes(option as FillOption) && (
            <OptionField key={option} draft={draft} names={rest} onChange={change} />
          ),
      )}
    </div>
  );
}
