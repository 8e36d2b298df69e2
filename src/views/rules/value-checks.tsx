import { useState } from "react";
import { compilePattern } from "../../core/recipe/pattern.ts";
import { VALUE_FORMATS, type ValueFormat } from "../../core/rules/formats.ts";
import { COMMON_PATTERNS } from "../../core/rules/pattern-wording.ts";
import type { RuleOf } from "../../core/rules/registry.ts";
import type { DecimalMark } from "../../core/values/number.ts";
import { COLUMN_TYPES } from "../../core/values/types.ts";
import { useColumnNames, useColumnType } from "../../state/hooks.ts";
import { subjectNamed } from "../../state/recipe/rule-edits.ts";
import { Field } from "../ui/Field.tsx";
import { Choice, TextField } from "../ui/fields.tsx";
import { TYPE_LABELS } from "../ui/type-labels.ts";
import type { CheckView } from "./check-view.ts";

// The checks that look at one cell alone.

export const presentView: CheckView<RuleOf<"present">> = { label: "be present" };

export const typeView: CheckView<RuleOf<"type">> = {
  label: "be of a type",
  Fields: ({ rule, onChange }) => (
    <Choice
      label="Type"
      value={rule.type}
      options={COLUMN_TYPES.map((type) => [type, TYPE_LABELS[type]])}
      onChange={(type) => onChange({ type, spelling: undefined })}
    />
  ),
};

const FORMAT_LABELS: Record<ValueFormat, string> = {
  email: "Email address",
  url: "Web address",
  uuid: "UUID",
  "iso-date": "ISO date (2024-03-01)",
  "iso-datetime": "ISO date and time",
  time: "Time of day",
  ipv4: "IPv4 address",
};

export const formatView: CheckView<RuleOf<"format">> = {
  label: "have a known format",
  Fields: ({ rule, onChange }) => (
    <Choice
      label="Format"
      value={rule.format}
      options={(Object.keys(VALUE_FORMATS) as ValueFormat[]).map((format) => [format, FORMAT_LABELS[format]])}
      onChange={(format) => onChange({ format })}
    />
  ),
};

const LIMITS = [
  ["min", "At least"],
  ["max", "At most"],
] as const;

function unfinishedLimits({ min, max }: Pick<RuleOf<"range">, "min" | "max">): string | false {
  if ((min ?? max) === undefined) return "Type at least one limit.";
  return typeof min === "number" && typeof max === "number" && min > max && "The lower limit is above the upper one.";
}

/** Any other spelling stays text, which the engine reads as the column's own values. So does 1.235 among decimal commas. */
function limitOf(text: string, decimal: DecimalMark | undefined): string | number | undefined {
  const isPlain = /^-?[\d.]+$/.test(text) && String(Number(text)) === text;
  const mayBeGrouped = decimal !== "." && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text);
  return isPlain && !mayBeGrouped ? Number(text) : text.trimStart() || undefined;
}

export const rangeView: CheckView<RuleOf<"range">> = {
  label: "be within limits",
  unfinished: unfinishedLimits,
  Fields: function RangeFields({ rule, onChange }) {
    const isDate = useColumnType(useColumnNames().indexOf(rule.column)) === "date";
    return LIMITS.map(([key, label]) => (
      <TextField
        key={key}
        label={label}
        value={rule[key]}
        placeholder={isDate ? "2024, 2024-03 or 2024-03-01" : "no limit"}
        onChange={(text) => onChange({ [key]: limitOf(text, subjectNamed(rule.column).profile?.reading.decimal) })}
      />
    ));
  },
};

export const lengthView: CheckView<RuleOf<"length">> = {
  label: "have a length",
  unfinished: unfinishedLimits,
  Fields: ({ rule, onChange }) =>
    LIMITS.map(([key, label]) => (
      <TextField
        key={key}
        label={label}
        value={rule[key]}
        placeholder="any number of characters"
        onChange={(text) => /^\d{0,9}$/.test(text) && onChange({ [key]: text ? Number(text) : undefined })}
      />
    )),
};

export const patternView: CheckView<RuleOf<"pattern">> = {
  label: "match a pattern",
  unfinished: ({ pattern }) =>
    pattern === "" ? "Choose a pattern, or type one." : !compilePattern(pattern) && "That is not a regular expression.",
  Fields: ({ rule, onChange }) => (
    <>
      <Choice
        label="Pattern"
        value={COMMON_PATTERNS.some(({ pattern }) => pattern === rule.pattern) ? rule.pattern : ""}
        nothing={rule.pattern ? "The expression below" : "Choose a common one"}
        options={COMMON_PATTERNS.map(({ label, pattern }) => [pattern, label])}
        onChange={(pattern) => onChange({ pattern })}
      />
      <TextField
        label="Expression"
        value={rule.pattern}
        placeholder="or type a regular expression"
        onChange={(pattern) => onChange({ pattern })}
      />
    </>
  ),
};

export const allowedView: CheckView<RuleOf<"allowed">> = {
  label: "be one of some values",
  unfinished: ({ values }) => values.length === 0 && "Type the allowed values, one a line.",
  Fields: function AllowedFields({ rule: { values }, onChange }) {
    const [typed, setTyped] = useState(values.join("\n"));
    const type = (text: string): void => {
      // A number or a truth value of the recipe stays one.
      const known = new Map(values.map((value) => [String(value), value]));
      const lines = new Set(text.split("\n").map((line) => line.trim()));
      setTyped(text);
      onChange({ values: [...lines].filter(Boolean).map((line) => known.get(line) ?? line) });
    };
    return (
      <Field label="Values">
        {(id) => (
          <textarea
            id={id}
            className="field small"
            style={{ height: "auto" }}
            rows={3}
            spellCheck={false}
            placeholder="One a line"
            value={typed}
            onChange={({ target }) => type(target.value)}
          />
        )}
      </Field>
    );
  },
};
