import type { ComponentProps, ReactNode } from "react";
import type { Filter, FilterCondition } from "../../core/filter/condition.ts";
import { describeCondition } from "../../core/filter/wording.ts";
import { compilePattern } from "../../core/recipe/pattern.ts";
import type { CellValue } from "../../core/steps/cell-text.ts";
import { listed, plural, quoted, shortened } from "../../core/wording.ts";
import type { StepEffect } from "../../engine/types.ts";
import { FilterEditor } from "../filters/FilterEditor.tsx";
import { Field } from "../ui/Field.tsx";
import { asOptions, Choice } from "../ui/fields.tsx";
import { NumberField } from "../ui/NumberField.tsx";

// What the sentences and the forms of several kinds of step share.

export const Columns = ({ names }: { names: readonly string[] }): ReactNode => (
  <b>
    {listed(
      names.map((name) => shortened(name, 60)),
      names.length,
      3,
    )}
  </b>
);

export const describeValue = (value: CellValue): string =>
  value === null ? "a gap" : typeof value === "string" ? quoted(value) : String(value);

export const describeFilter = (filter: Filter): string => filter.map(describeCondition).join(" and ");

export const Where = ({ filter }: { filter: Filter | undefined }): ReactNode =>
  filter?.[0] && <span className="muted"> where {describeFilter(filter)}</span>;

export const changesCells = ({ changed }: StepEffect): string => `changes ${plural(changed, "cell")}`;

export const lacksColumn = ({ column }: { column: string }): string | false => column === "" && "Choose a column.";

export const patternFault = (pattern: string): string | false =>
  !compilePattern(pattern) && "That is not a regular expression.";

interface FieldProps<Keys> {
  form: { draft: Keys };
  names: readonly string[];
  setKeys(keys: Keys): void;
}

export function ColumnField({ form, names, setKeys }: FieldProps<{ column: string }>): ReactNode {
  return (
    <Choice
      label="Column"
      value={form.draft.column}
      options={asOptions(names)}
      nothing="Choose a column"
      onChange={(column) => setKeys({ column })}
    />
  );
}

export function WhereField({ form, names, setKeys }: FieldProps<{ where?: FilterCondition[] | undefined }>): ReactNode {
  return (
    <FilterEditor
      label="Only where"
      filter={form.draft.where}
      names={names}
      withValidity
      onChange={(where) => setKeys({ where })}
    />
  );
}

export function LimitField(props: ComponentProps<typeof NumberField>): ReactNode {
  return <Field label={props.label}>{(id) => <NumberField id={id} {...props} />}</Field>;
}
