import { type ReactNode, useState } from "react";
import { listed, plural } from "../../core/wording.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { classes } from "../ui/classes.ts";
import { Popup } from "../ui/Popup.tsx";
import styles from "./steps.module.css";

const MOST_LISTED = 300;

interface PickerProps {
  label: string;
  names: readonly string[];
  chosen: readonly string[];
  nothing: string;
  onChange(chosen: string[]): void;
}

function Choices({ label, names, chosen, onChange }: PickerProps): ReactNode {
  const [search, setSearch] = useState("");
  // A chosen column that the file lacks is listed too, or it could not be taken out.
  const found = [...new Set([...names, ...chosen])].filter((name) => name.toLowerCase().includes(search.toLowerCase()));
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

/** A label and a control, for a form's grid. */
export function ColumnsPicker(props: PickerProps): ReactNode {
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
