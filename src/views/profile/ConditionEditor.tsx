import { type ReactNode, useState } from "react";
import { columnFinder } from "../../core/names.ts";
import type { Condition } from "../../core/recipe/schema.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { useColumnNames, useColumnSettings, useFile } from "../../state/hooks.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";

type Test = "present" | "in" | "notIn";

const TESTS: Record<Test, string> = { present: "has a value", in: "is one of", notIn: "is none of" };

function Values({
  on,
  chosen,
  onChange,
}: {
  on: number | undefined;
  chosen: string[];
  onChange(values: string[]): void;
}): ReactNode {
  // Each change reads the file again, and the choices must not vanish meanwhile.
  const top = useFile(({ analysis }) => (on === undefined ? undefined : analysis?.profiles?.get(on)?.top));
  const [offered, setOffered] = useState(top);
  if (top && top !== offered) setOffered(top);
  const [typed, setTyped] = useState("");
  return (
    <>
      {[...new Set([...(offered ?? []).map(({ value }) => value), ...chosen])].map((value) => (
        <Checkbox
          key={value}
          label={value}
          checked={chosen.includes(value)}
          onChange={(isOn) => onChange(isOn ? [...chosen, value] : chosen.filter((each) => each !== value))}
        />
      ))}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim() !== "") onChange([...new Set([...chosen, typed.trim()])]);
          setTyped("");
        }}
      >
        <input
          type="text"
          className="field small"
          aria-label="Another value"
          placeholder="Another value, then Enter"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </form>
    </>
  );
}

/** Edits `appliesWhen`: in other rows, the column is neither present nor missing. */
export function ConditionEditor({ place }: { place: number }): ReactNode {
  const names = useColumnNames();
  const condition = useColumnSettings(place)?.appliesWhen;
  const [isChoosing, setChoosing] = useState(false);
  const on = condition && columnFinder(names)(condition.column);
  const test: Test = condition?.in ? "in" : condition?.notIn ? "notIn" : "present";
  const values = (condition?.in ?? condition?.notIn ?? []).map(String);
  const set = (appliesWhen: Condition | undefined): void => changeColumn(place, { appliesWhen });
  const setTest = (next: Test, nextValues: string[]): void =>
    set({ column: condition!.column, [next]: next === "present" || nextValues });
  const isConditional = condition !== undefined || isChoosing;
  return (
    <>
      <h3>Applies</h3>
      <select
        className="field"
        aria-label="Applies"
        value={isConditional ? "when" : "always"}
        onChange={({ target }) => {
          setChoosing(target.value === "when");
          if (target.value === "always") set(undefined);
        }}
      >
        <option value="always">In every row</option>
        <option value="when">Only where…</option>
      </select>
      {isConditional && (
        <ColumnSelect
          label="Column of the condition"
          value={on}
          except={place}
          onChange={(column) => {
            setChoosing(false);
            set({ column: names[column]!, present: true });
          }}
        />
      )}
      {condition && (
        <select
          className="field"
          aria-label="Test of the condition"
          value={test}
          onChange={({ target }) => setTest(target.value as Test, values)}
        >
          {Object.entries(TESTS).map(([each, label]) => (
            <option key={each} value={each}>
              {label}
            </option>
          ))}
        </select>
      )}
      {condition && test !== "present" && (
        <Values key={on} on={on} chosen={values} onChange={(next) => setTest(test, next)} />
      )}
    </>
  );
}
