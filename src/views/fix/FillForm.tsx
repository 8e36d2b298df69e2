import { type ReactNode, useId, useState } from "react";
import { type FillMethod, OPTIONS_OF } from "../../core/fill/method-names.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { listed, plural } from "../../core/wording.ts";
import { useDescription } from "../../state/hooks.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { classes } from "../ui/classes.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Popup } from "../ui/Popup.tsx";
import { keysOf, METHOD_LABELS } from "./method-labels.ts";
import styles from "./fix.module.css";

const USUAL_K = 5;
const MOST_K = 100;
const MOST_LISTED = 300;
const NEW_COLUMN = "new";

interface PickerProps {
  label: string;
  names: readonly string[];
  chosen: readonly string[];
  nothing: string;
  onChange(chosen: string[]): void;
}

function Choices({ label, names, chosen, onChange }: PickerProps): ReactNode {
  const [search, setSearch] = useState("");
  const found = names.filter((name) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <>
      <div className="inline">
        <input
          type="search"
          className="field small spacer"
          aria-label={`${label}: search`}
          placeholder="Find a column"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <button type="button" className="link" onClick={() => onChange([...new Set([...chosen, ...found])])}>
          Choose all
        </button>
        <button type="button" className="link" onClick={() => onChange([])}>
          Clear
        </button>
      </div>
      {found.slice(0, MOST_LISTED).map((name) => (
        <Checkbox
          key={name}
          label={name}
          checked={chosen.includes(name)}
          onChange={(isOn) => onChange(isOn ? [...chosen, name] : chosen.filter((each) => each !== name))}
        />
      ))}
      {found.length > MOST_LISTED && (
        <p className="muted">And {plural(found.length - MOST_LISTED, "more column")}: search for them.</p>
      )}
    </>
  );
}

function ColumnsPicker(props: PickerProps): ReactNode {
  const { label, chosen, nothing } = props;
  return (
    <>
      <span className="muted">{label}</span>
      <Popup
        label={label}
        trigger={
          <button
            type="button"
            className={classes("field", styles.picker, "clipped")}
            aria-label={`${label}: ${listed(chosen) || nothing}`}
          >
            {listed(chosen) || <span className="muted">{nothing}</span>}
          </button>
        }
      >
        <Choices {...props} />
      </Popup>
    </>
  );
}

interface Props {
  draft: Fill;
  /** Further columns that get the same method. */
  others: readonly string[];
  onChange(change: Partial<Fill>): void;
  onOthers(others: string[]): void;
}

export function FillForm({ draft, others, onChange, onOthers }: Props): ReactNode {
  const { columns } = useDescription();
  const id = useId();
  const { column, method, value, orderBy, k = USUAL_K, match = false } = draft;
  const takes = OPTIONS_OF[method];
  const place = columns.findIndex(({ name }) => name === column);
  const [wantsNew, setWantsNew] = useState(place < 0);
  // The chosen column may be gone once the file is read with other settings.
  const isNaming = wantsNew || place < 0;
  const rest = columns.filter(({ name, vanished }) => name !== column && !vanished);
  const names = rest.map(({ name }) => name);
  const field = (key: string, label: string, control: (controlId: string) => ReactNode): ReactNode => (
    <>
      <label className="muted" htmlFor={id + key}>
        {label}
      </label>
      {control(id + key)}
    </>
  );
  const chooseColumn = (chosen: string): void => {
    setWantsNew(chosen === NEW_COLUMN);
    onChange(
      chosen === NEW_COLUMN ? { column: "new_column", method: "constant" } : { column: columns[Number(chosen)]!.name },
    );
  };

  return (
    <div className="form-grid">
      {field("column", "Fill", (controlId) => (
        <select
          id={controlId}
          className="field"
          autoFocus
          value={isNaming ? NEW_COLUMN : place}
          onChange={({ target }) => chooseColumn(target.value)}
        >
          {columns.map(({ name }, at) => (
            <option key={name} value={at}>
              {name}
            </option>
          ))}
          <option value={NEW_COLUMN}>A new column…</option>
        </select>
      ))}
      {isNaming &&
        field("name", "Name", (controlId) => (
          <input
            id={controlId}
            type="text"
            className="field"
            value={column}
            onChange={({ target }) => {
              setWantsNew(true);
              onChange({ column: target.value });
            }}
          />
        ))}
      <ColumnsPicker
        label="Also fill"
        names={rest.filter(({ missing }) => missing > 0).map(({ name }) => name)}
        chosen={others}
        nothing="no other column"
        onChange={onOthers}
      />
      {field("method", "Method", (controlId) => (
        <select
          id={controlId}
          className="field"
          value={method}
          onChange={({ target }) => onChange({ method: target.value as FillMethod })}
        >
          {Object.entries(METHOD_LABELS).map(([each, label]) => (
            <option key={each} value={each}>
              {label}
            </option>
          ))}
        </select>
      ))}
      {takes.includes("value") && (
        <>
          {field("value", "Value", (controlId) => (
            <input
              id={controlId}
              type="text"
              className="field"
              disabled={value === null}
              value={String(value ?? "")}
              onChange={({ target }) => onChange({ value: target.value })}
            />
          ))}
          <Checkbox
            label="Write absent fields as null"
            checked={value === null}
            onChange={(isOn) => onChange({ value: isOn ? null : "" })}
          />
        </>
      )}
      {takes.includes("by") && (
        <ColumnsPicker
          label={method === "lookup" ? "Key" : "Group by"}
          names={names}
          chosen={keysOf(draft)}
          nothing={method === "lookup" ? "choose a column" : "the whole file"}
          onChange={(by) => onChange({ by })}
        />
      )}
      {takes.includes("orderBy") &&
        field("order", "Order by", (controlId) => (
          <select
            id={controlId}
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
        ))}
      {method === "nearest" &&
        field("k", "Rows", (controlId) => (
          <NumberField
            id={controlId}
            label="Rows"
            value={k}
            max={MOST_K}
            whole
            onChange={(next) => next > 0 && onChange({ k: next })}
          />
        ))}
      {takes.includes("match") && (
        <Checkbox
          label="Regression uses observed values"
          checked={match}
          onChange={(isOn) => onChange({ match: isOn })}
        />
      )}
    </div>
  );
}
