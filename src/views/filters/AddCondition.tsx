import { ListFilter } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import { rangeOf, TEXT_READING } from "../../core/filter/compare.ts";
import type { FilterCondition } from "../../core/filter/condition.ts";
import { compilePattern } from "../../core/recipe/pattern.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { OUTER_BLANK_PATTERN } from "../../core/values/white-space.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { useAnalysis, useDescription } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import { Popup } from "../ui/Popup.tsx";
import styles from "./filters.module.css";

interface Test {
  /** The labels of what must be typed. */
  fields: string[];
  build(typed: string[]): Omit<FilterCondition, "column">;
}

const LIST = "Values, one a line";
const lines = (text = ""): string[] => text.split("\n").filter((line) => line.trim() !== "");

const TESTS: Record<string, Test> = {
  contains: { fields: ["Text"], build: ([contains]) => ({ contains }) },
  is: { fields: [LIST], build: ([text]) => ({ in: lines(text) }) },
  "is not": { fields: [LIST], build: ([text]) => ({ notIn: lines(text) }) },
  "is within limits": {
    fields: ["At least", "At most"],
    build: ([min, max]) => ({ min: min?.trim() || undefined, max: max?.trim() || undefined }),
  },
  "matches a pattern": { fields: ["Regular expression"], build: ([matches]) => ({ matches }) },
  "has outer spaces": { fields: [], build: () => ({ matches: OUTER_BLANK_PATTERN }) },
  "is missing": { fields: [], build: () => ({ present: false }) },
  "is present": { fields: [], build: () => ({ present: true }) },
  "is invalid": { fields: [], build: () => ({ valid: false }) },
  "is valid": { fields: [], build: () => ({ valid: true }) },
};

function faultOf(condition: FilterCondition, reading: ValueReading | undefined): string | undefined {
  if (condition.matches && !compilePattern(condition.matches)) return "That is not a regular expression.";
  if ((condition.in ?? condition.notIn)?.length === 0) return "Type a value.";
  try {
    const range = reading && rangeOf(condition, reading);
    return range && range.low > range.high ? "The lower limit is above the upper one." : undefined;
  } catch (error) {
    return messageOf(error);
  }
}

interface Props {
  label: string;
  /** Offers "is valid" and "is invalid", which a rule's own filter cannot depend on. */
  withValidity?: boolean | undefined;
  /** The columns to choose from, where steps have changed them. */
  names?: readonly string[] | undefined;
  /** Where each of `names` stands in the grid's table, which tells its type. */
  places?: readonly number[];
  onAdd(condition: FilterCondition): void;
}

function Editor({ withValidity, names, places, onAdd }: Props): ReactNode {
  const { columns, read } = useDescription();
  const shown = useGridTable().columns;
  const [column, setColumn] = useState(0);
  const [test, setTest] = useState("contains");
  const [typed, setTyped] = useState<string[]>([]);
  const [fault, setFault] = useState<string>();
  const cancel = useRef<HTMLButtonElement>(null);
  const place = places?.[column] ?? column;
  const own = useAnalysis()?.profiles?.get(place)?.reading;
  const profiled = places && (shown[place]?.convertedTo ?? shown[place]?.isNew) ? undefined : own;
  // After steps, only the engine knows a column's type, and its preview reports a limit that does not fit.
  const { name, type } = names ? { name: names[column]!, type: places && shown[place]?.type } : columns[column]!;
  const reading = type && (profiled ?? { ...TEXT_READING, type, decimal: read.decimal });
  const { fields, build } = TESTS[test]!;

  const submit = (): void => {
    const condition = { column: name, ...build(typed) };
    const isBlank = fields.length > 0 && !fields.some((_, at) => (fields.length > 1 ? typed[at]?.trim() : typed[at]));
    const found = isBlank ? "Type a value." : faultOf(condition, reading);
    setFault(found);
    if (found) return;
    onAdd(condition);
    cancel.current!.click();
  };
  return (
    <form
      className={classes("stack", styles.editor)}
      onChange={() => setFault(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        // React hands the events of a popup on to a form around its button.
        event.stopPropagation();
        submit();
      }}
    >
      <ColumnSelect label="Column" names={names} value={column} onChange={setColumn} />
      <select className="field" aria-label="Condition" value={test} onChange={({ target }) => setTest(target.value)}>
        {Object.keys(TESTS)
          .filter((each) => withValidity || !("valid" in TESTS[each]!.build([])))
          .map((each) => (
            <option key={each}>{each}</option>
          ))}
      </select>
      {fields.map((label, at) => {
        const Field = label === LIST ? "textarea" : "input";
        return (
          <Field
            key={label}
            className="field"
            aria-label={label}
            aria-invalid={fault !== undefined}
            placeholder={fields.length > 1 && type === "date" ? `${label}: 2024, 2024-03 or 2024-03-01` : label}
            spellCheck={false}
            value={typed[at] ?? ""}
            onChange={({ target }) =>
              setTyped(fields.map((_, each) => (each === at ? target.value : (typed[each] ?? ""))))
            }
          />
        );
      })}
      {fault && (
        <p className="danger-text" role="alert">
          {fault}
        </p>
      )}
      <div className="actions">
        <span className="spacer" />
        <Popover.Close ref={cancel} className="button small">
          Cancel
        </Popover.Close>
        <button type="submit" className="button small primary">
          Add
        </button>
      </div>
    </form>
  );
}

/** A button that asks for one condition of a filter. */
export function AddCondition(props: Props): ReactNode {
  return (
    <Popup
      label="New filter"
      width={300}
      trigger={
        <button type="button" className="button small">
          <ListFilter size={14} aria-hidden />
          {props.label}
        </button>
      }
    >
      <Editor {...props} />
    </Popup>
  );
}
