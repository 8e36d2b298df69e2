import type { ComponentType } from "react";
import type { Fill, FillMethod, FillOption } from "../../../core/fill/registry.ts";
import { listed, quoted } from "../../../core/wording.ts";
import { Checkbox } from "../../ui/Checkbox.tsx";
import { Field } from "../../ui/Field.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { ColumnsPicker } from "../ColumnsPicker.tsx";

const USUAL_K = 5;
const MOST_K = 100;

export const METHOD_LABELS: Record<FillMethod, string> = {
  auto: "Auto (lowest error)",
  constant: "Constant",
  mean: "Mean",
  median: "Median",
  mode: "Mode (most common)",
  lookup: "Lookup",
  previous: "Previous value",
  linear: "Linear interpolation",
  nearest: "Nearest rows",
  regression: "Regression",
};

export const keysOf = ({ by }: Pick<Fill, "by">): string[] => [by ?? []].flat();

interface OptionProps {
  draft: Fill;
  /** The other columns. */
  names: readonly string[];
  onChange(change: Partial<Fill>): void;
}

/** The controls of each option. The form shows those that the chosen method takes. */
export const OPTION_FIELDS: Record<FillOption, ComponentType<OptionProps>> = {
  value: ({ draft: { value }, onChange }) => (
    <>
      <Field label="Value">
        {(id) => (
          <input
            id={id}
            type="text"
            className="field"
            disabled={value === null}
            value={String(value ?? "")}
            onChange={({ target }) => onChange({ value: target.value })}
          />
        )}
      </Field>
      <Checkbox
        label="Write absent fields as null"
        checked={value === null}
        onChange={(isOn) => onChange({ value: isOn ? null : "" })}
      />
    </>
  ),
  by: ({ draft, names, onChange }) => (
    <ColumnsPicker
      label={draft.method === "lookup" ? "Key" : "Group by"}
      names={names}
      chosen={keysOf(draft)}
      nothing={draft.method === "lookup" ? "choose a column" : "the whole file"}
      onChange={(by) => onChange({ by })}
    />
  ),
  orderBy: ({ draft: { method, orderBy }, names, onChange }) => (
    <Field label="Order by">
      {(id) => (
        <select
          id={id}
          className="field"
          value={names.indexOf(orderBy ?? "")}
          onChange={({ target }) => onChange({ orderBy: names[Number(target.value)] })}
        >
          <option value={-1}>{method === "auto" ? "none" : "as in the file"}</option>
          {names.map((name, at) => (
            <option key={name} value={at}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  ),
  k: ({ draft: { method, k = USUAL_K }, onChange }) =>
    method !== "auto" && (
      <Field label="Rows">
        {(id) => (
          <NumberField
            id={id}
            label="Rows"
            value={k}
            min={1}
            max={MOST_K}
            whole
            onChange={(next) => onChange({ k: next })}
          />
        )}
      </Field>
    ),
  match: ({ draft: { match = false }, onChange }) => (
    <Checkbox label="Regression uses observed values" checked={match} onChange={(isOn) => onChange({ match: isOn })} />
  ),
};

/** Such as "median by store", or "previous in order of day". */
export function describeMethod(step: Pick<Fill, "method" | "by" | "orderBy" | "value" | "match">): string {
  const { method, value, orderBy, match } = step;
  if (method === "constant")
    return value === null ? "absent fields as null" : `with ${typeof value === "string" ? quoted(value) : value}`;
  return [
    method,
    keysOf(step).length > 0 && `by ${listed(keysOf(step))}`,
    orderBy && `in order of ${orderBy}`,
    match && "with real values",
  ]
    .filter(Boolean)
    .join(" ");
}
