import { Popover } from "radix-ui";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { compilePattern } from "../../core/recipe/pattern.ts";
import type { ColumnSettings } from "../../core/recipe/schema.ts";
import type { ColumnCard } from "../../core/scorecard/card.ts";
import { describeSpelling } from "../../core/scorecard/spelling.ts";
import type { Standard } from "../../core/scorecard/standards.ts";
import { readLimit } from "../../core/values/limit.ts";
import { COLUMN_TYPES, type ColumnType } from "../../core/values/types.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { useColumnSettings, useColumnType } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { TYPE_LABELS } from "../ui/type-labels.ts";
import styles from "./scorecard.module.css";

type Texts = Record<Exclude<keyof Standard, "spelling">, string>;

const textsOf = ({ type, pattern, allowed, min, max, minLength, maxLength }: Partial<ColumnSettings> = {}): Texts => ({
  type: type ?? "",
  pattern: pattern ?? "",
  allowed: allowed?.join("\n") ?? "",
  min: String(min ?? ""),
  max: String(max ?? ""),
  minLength: String(minLength ?? ""),
  maxLength: String(maxLength ?? ""),
});

function faultOf({ pattern, min, max, minLength, maxLength }: Texts): string | undefined {
  if (!compilePattern(pattern)) return "The pattern is not a regular expression. Is a bracket left open?";
  if ([min, max].some((limit) => limit.trim() !== "" && readLimit(limit.trim()) === undefined))
    return "A limit is a plain number, or a date such as 2024-12-31.";
  const isReversed = (low: string, high: string): boolean => readLimit(low.trim())! > readLimit(high.trim())!;
  if (isReversed(min, max) || isReversed(minLength, maxLength)) return "The lower limit is above the upper one.";
  return [minLength, maxLength].every((length) => /^\s*\d{0,9}\s*$/.test(length))
    ? undefined
    : "A length is a whole number.";
}

function standardFrom(texts: Texts, own: ColumnSettings | undefined): Standard {
  const numberOrText = (text: string): number | string | undefined =>
    text.trim() === "" ? undefined : Number.isNaN(Number(text)) ? text.trim() : Number(text);
  const lines = [...new Set(texts.allowed.split("\n").map((line) => line.trim()))].filter(Boolean);
  return {
    type: (texts.type || undefined) as ColumnType | undefined,
    pattern: texts.pattern || undefined,
    allowed: texts.allowed === textsOf(own).allowed ? own?.allowed : lines.length > 0 ? lines : undefined,
    min: numberOrText(texts.min),
    max: numberOrText(texts.max),
    minLength: numberOrText(texts.minLength) as number | undefined,
    maxLength: numberOrText(texts.maxLength) as number | undefined,
  };
}

export function StandardEditor({ place, column }: { place: number; column: ColumnCard }): ReactNode {
  const own = useColumnSettings(place);
  const detected = useColumnType(place);
  const [texts, setTexts] = useState(() => textsOf(own));
  const [keepsSpelling, setKeepsSpelling] = useState(true);
  const closer = useRef<HTMLButtonElement>(null);
  const fault = faultOf(texts);
  const declared = own?.type ? undefined : column.standard?.type;
  const bound = (
    key: keyof Texts,
  ): { className: string; value: string; onChange(event: { target: { value: string } }): void } => ({
    className: "field",
    value: texts[key],
    onChange: ({ target }) => setTexts({ ...texts, [key]: target.value }),
  });
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    const standard = { ...standardFrom(texts, own), spelling: keepsSpelling ? own?.spelling : undefined };
    changeColumn(place, standard.type && standard.type !== "date" ? { ...standard, dateFormat: undefined } : standard);
    closer.current!.click();
  };
  return (
    <form className={classes("stack", styles.standardEditor)} onSubmit={apply}>
      <label className="labelled">
        Type
        <select {...bound("type")}>
          <option value="">{declared ? `${TYPE_LABELS[declared]}, as declared` : "Any"}</option>
          {COLUMN_TYPES.map((type) => (
            <option key={type} value={type}>
              {TYPE_LABELS[type]}
              {!own?.type && !declared && type === detected ? " (detected)" : ""}
            </option>
          ))}
        </select>
      </label>
      {own?.spelling && texts.type === (own.type ?? "") && (
        <label className="inline">
          <input type="checkbox" checked={keepsSpelling} onChange={({ target }) => setKeepsSpelling(target.checked)} />
          Written as {describeSpelling(own.spelling)}
        </label>
      )}
      <label className="labelled">
        Pattern
        <input {...bound("pattern")} type="text" spellCheck={false} placeholder="^[0-9]{5}$" />
        <small>A regular expression. ^ and $ tie it to the whole value.</small>
      </label>
      <label className="labelled">
        Allowed values, one on each line
        <textarea {...bound("allowed")} rows={3} spellCheck={false} />
      </label>

      <div className={styles.limits}>
        Value <input {...bound("min")} type="text" placeholder="from" aria-label="Minimum value" />
        <input {...bound("max")} type="text" placeholder="to" aria-label="Maximum value" />
        Length <input {...bound("minLength")} type="text" placeholder="from" aria-label="Minimum length" />
        <input {...bound("maxLength")} type="text" placeholder="to" aria-label="Maximum length" />
      </div>
      <div className="inline">
        <p className="danger-text hint spacer" role="status">
          {fault}
        </p>
        <Popover.Close ref={closer} className="button small">
          Cancel
        </Popover.Close>
        <button type="submit" className="button small primary" disabled={fault !== undefined}>
          Apply
        </button>
      </div>
    </form>
  );
}
