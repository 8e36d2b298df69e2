import { type ReactNode, useEffect, useRef } from "react";
import { FIRST_RULES } from "../../core/rules/first-guess.ts";
import { type Check, type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { describeRule } from "../../core/rules/wording.ts";
import { useFileColumns } from "../../state/hooks.ts";
import { subjectNamed } from "../../state/recipe/rule-edits.ts";
import { FilterEditor } from "../filters/FilterEditor.tsx";
import { classes } from "../ui/classes.ts";
import { Field } from "../ui/Field.tsx";
import { Choice, ColumnChoice, TextField } from "../ui/fields.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { tidied } from "../ui/tidied.ts";
import { CHECK_VIEWS, checkViewOf } from "./registry.ts";
import { ReadingOptions } from "./ReadingOptions.tsx";
import { RulePreview } from "./RulePreview.tsx";
import styles from "./rules.module.css";

const CHECKS = Object.entries(CHECK_VIEWS).map(([check, { label }]) => [check as Check, label] as const);
const LEVELS = [
  ["error", "Error: its cells are invalid"],
  ["warning", "Warning: only reported"],
] as const;

interface Props {
  rule: Rule;
  /** Its place among the recipe's rules. A new rule's is past the last. */
  position: number;
  isNew: boolean;
  onChange(rule: Rule): void;
  onSave(): void;
  onCancel(): void;
}

/** The form of any check, beside what the rule would find. */
export function RuleEditor({ rule, position, isNew, onChange, onSave, onCancel }: Props): ReactNode {
  const { Fields, unfinished } = checkViewOf(rule);
  const [firstColumn = ""] = useFileColumns();
  const column = ruleKindOf(rule).columnsOf(rule)?.[0] ?? firstColumn;
  const lacking = unfinished?.(rule);
  const { name, where, tolerance, level } = rule;
  const change = (keys: Partial<Rule>): void => onChange(tidied({ ...rule, ...keys }));
  const firstRule = (check: Check, on: string): Rule =>
    tidied({ name, ...FIRST_RULES[check](subjectNamed(on)), where, tolerance, level });
  // Settings that were only guessed for one column are guessed again for the next. Typed ones stay.
  const isGuess = isNew && JSON.stringify(rule) === JSON.stringify(firstRule(rule.check, column));
  const setColumn = (to: string): void => (isGuess ? onChange(firstRule(rule.check, to)) : change({ column: to }));

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    // A menu that opened the editor gives up the keyboard only after this render.
    const timer = setTimeout(() => form.current!.querySelector("select")!.focus());
    return () => clearTimeout(timer);
  }, []);

  return (
    <form
      ref={form}
      className={classes("panes", styles.editor)}
      aria-label={isNew ? "New rule" : "Edit the rule"}
      onSubmit={(event) => {
        event.preventDefault();
        if (!lacking) onSave();
      }}
    >
      <div className="pane">
        <div className="form-grid">
          {rule.check !== "unique" && <ColumnChoice label="Column" value={rule.column} onChange={setColumn} />}
          <Choice
            label="Must"
            value={rule.check}
            options={CHECKS}
            onChange={(check) => onChange(firstRule(check, column))}
          />
          {Fields && <Fields key={`${rule.check} ${"column" in rule && column}`} rule={rule} onChange={change} />}
          <ReadingOptions rule={rule} onChange={change} />
        </div>
      </div>
      <div className="pane">
        <div className="form-grid">
          <FilterEditor label="Only where" filter={where} onChange={(filter) => change({ where: filter })} />
          <Choice
            label="Level"
            value={level ?? "error"}
            options={LEVELS}
            onChange={(chosen) => change({ level: chosen === "error" ? undefined : chosen })}
          />
          <Field label="Tolerance">
            {(id) => (
              <span className="inline hint">
                <NumberField
                  id={id}
                  label="Tolerance"
                  value={Number((100 * (tolerance ?? 0)).toPrecision(12))}
                  max={100}
                  percent
                  onChange={(percent) => change({ tolerance: Number((percent / 100).toPrecision(12)) || undefined })}
                />
                <span className="muted">% of rows may break it</span>
              </span>
            )}
          </Field>
          <TextField
            label="Name"
            value={name}
            placeholder="optional"
            onChange={(text) => change({ name: text || undefined })}
          />
        </div>
      </div>
      <div className="pane">
        {lacking ? (
          <p className="muted" role="status">
            {lacking}
          </p>
        ) : (
          <>
            <strong className={styles.sentence}>{describeRule(rule)}</strong>
            <RulePreview rule={rule} position={position} />
          </>
        )}
        <div className={classes("inline", styles.formActions)}>
          <button type="submit" className="button primary" disabled={Boolean(lacking)}>
            {isNew ? "Add rule" : "Save rule"}
          </button>
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        </div>
      </div>
    </form>
  );
}
