import { Columns3, Pin } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { formatCount } from "../../core/wording.ts";
import { goToColumn, setHidden, setPinned, useGridView } from "../../state/grid-view.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Popup } from "../ui/Popup.tsx";
import { useFoundColumns } from "./use-found-columns.ts";
import styles from "./column-lists.module.css";

const MOST_LISTED = 200;

function Choices(): ReactNode {
  const { columns } = useGridTable();
  const [hidden, pinned] = [useGridView((view) => view.hidden), useGridView((view) => view.pinned)];
  const { typed, setTyped, found } = useFoundColumns();
  const foundNames = found.map((place) => columns[place]!.firstName);
  const firstLink = useRef<HTMLButtonElement>(null);
  const which = typed ? "these" : "all";
  return (
    <>
      <input
        type="search"
        className="field"
        aria-label="Go to column"
        placeholder="Go to column"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          firstLink.current?.click();
        }}
      />
      <div className="inline">
        <button type="button" className="button small" onClick={() => setHidden(foundNames, false)}>
          Show {which}
        </button>
        <button type="button" className="button small" onClick={() => setHidden(foundNames, true)}>
          Hide {which}
        </button>
        <span className="muted hint">Exports keep hidden columns.</span>
      </div>
      <ul className={styles.choices}>
        {found
          .slice(0, MOST_LISTED)
          .map((place) => columns[place]!)
          .map(({ name, firstName }, at) => (
            <li key={name}>
              <input
                type="checkbox"
                aria-label={`Show ${name}`}
                checked={!hidden.includes(firstName)}
                onChange={(event) => setHidden([firstName], !event.target.checked)}
              />
              <Popover.Close
                ref={at === 0 ? firstLink : undefined}
                className={classes("plain", styles.choice)}
                title="Go to this column"
                onClick={() => goToColumn(firstName)}
              >
                {name}
              </Popover.Close>
              <IconButton
                icon={Pin}
                label={`Pin ${name}`}
                aria-pressed={pinned.includes(firstName)}
                small
                onClick={() => setPinned(firstName, !pinned.includes(firstName))}
              />
            </li>
          ))}
      </ul>
      {found.length === 0 && <p className="muted">No column has such a name.</p>}
      {found.length > MOST_LISTED && (
        <p className="muted hint">Type to find the other {formatCount(found.length - MOST_LISTED)}.</p>
      )}
    </>
  );
}

/** Hides, pins and goes to the grid's columns. */
export function ColumnChooser(): ReactNode {
  const hidden = new Set(useGridView((view) => view.hidden));
  const count = useGridTable().firstNames.filter((name) => hidden.has(name)).length;
  return (
    <Popup
      label="Columns of the grid"
      width={380}
      trigger={
        <button type="button" className="button small" title="Hide, pin or go to a column">
          <Columns3 size={14} aria-hidden />
          Columns {count > 0 && <span className="count-badge">{formatCount(count)} hidden</span>}
        </button>
      }
    >
      <Choices />
    </Popup>
  );
}
