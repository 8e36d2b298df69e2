import { Download, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { describeCondition } from "../../core/filter/wording.ts";
import { addChip, chipsOf, removeChips, withShownName } from "../../state/focus.ts";
import { placeNamed, useGridTable } from "../../state/grid-columns.ts";
import { hasOwnRows } from "../../state/search.ts";
import { setState, useStore } from "../../state/store.ts";
import { AddCondition } from "../filters/AddCondition.tsx";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import { FilterSteps } from "./FilterSteps.tsx";
import styles from "./filters.module.css";

/** The filters in force, and the ways to add, remove and save them. */
export function FilterChips(): ReactNode {
  const chips = useStore(chipsOf);
  const canSave = useStore(hasOwnRows);
  const isSearching = useStore(({ rowOrder }) => rowOrder.search !== undefined);
  const table = useGridTable();
  const places = table.order.filter((place) => !table.columns[place]!.vanished);
  const group = useRef<HTMLDivElement>(null);
  // The button that was pressed goes away, and the keyboard must not lose its place.
  const remove: typeof removeChips = (isRemoved) => {
    group.current!.querySelector("button")!.focus();
    removeChips(isRemoved);
  };
  return (
    <div ref={group} className={styles.chips} role="group" aria-label="Filters">
      <AddCondition
        label="Add filter"
        withValidity
        names={places.map((place) => table.names[place]!)}
        places={places}
        onAdd={(condition) =>
          addChip({
            condition: { ...condition, column: table.firstNames[placeNamed(table, table.names, condition.column)]! },
          })
        }
      />
      <div className={styles.active}>
        {chips.map((chip) => {
          const condition = chip.focus.condition && withShownName(table, chip.focus.condition);
          const isIdle = chip.needsStep && condition && !table.names.includes(condition.column);
          const label = condition ? describeCondition(condition) : chip.label;
          return (
            <span
              key={JSON.stringify(chip.focus)}
              className={classes("chip", styles.chip, isIdle && "dropped")}
              title={isIdle ? `${label}. This table has no such column, so the filter does nothing.` : label}
              role="group"
              aria-label={label}
            >
              {condition && <Name text={condition.column} className={styles.column} />}
              <span className={classes("clipped", styles.test)}>{label?.slice(condition?.column.length)}</span>
              <IconButton icon={X} label="Clear the filter" small onClick={() => remove((each) => each === chip)} />
            </span>
          );
        })}
        {chips.length > 1 && (
          <button type="button" className="button small quiet" onClick={() => remove()}>
            Clear all
          </button>
        )}
        {(chips.length > 0 || isSearching) && <FilterSteps />}
        {canSave && (
          <button
            type="button"
            className={classes("button small quiet", styles.save)}
            aria-label="Save these rows"
            title="Save these rows"
            onClick={() => setState({ exportPart: "selected" })}
          >
            <Download size={14} aria-hidden />
            <span>Save these rows</span>
          </button>
        )}
      </div>
    </div>
  );
}
