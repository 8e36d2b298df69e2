import type { ReactNode } from "react";
import { useFileColumns } from "../../state/hooks.ts";
import { Field } from "./Field.tsx";

// Each of these is a label and a control, for a form's grid.

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  /** What it shows while its value is empty. */
  nothing?: string;
  onChange(value: T): void;
}

/** A value that is none of the options, such as a column that the file lacks, still shows. */
export function Choice<T extends string>({ label, value, options, nothing, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} className="field small" value={value} onChange={({ target }) => onChange(target.value as T)}>
          {!options.some(([option]) => option === value) && (
            <option value={value} disabled>
              {value || nothing}
            </option>
          )}
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export const asOptions = (names: readonly string[]): [string, string][] => names.map((name) => [name, name]);

export function ColumnChoice(props: Omit<ChoiceProps<string>, "options">): ReactNode {
  return <Choice {...props} nothing="Choose a column" options={asOptions(useFileColumns())} />;
}

interface TextProps {
  label: string;
  value: string | number | undefined;
  placeholder?: string | undefined;
  onChange(text: string): void;
}

export function TextField({ label, value = "", placeholder, onChange }: TextProps): ReactNode {
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="text"
          className="field small"
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
