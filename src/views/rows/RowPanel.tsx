import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/wording.ts";
import { useDescription } from "../../state/hooks.ts";
import { changeRowOrder, goToRow, useStore } from "../../state/store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { readEntry } from "../ui/number-entry.ts";
import { Segments } from "../ui/Segments.tsx";
import { FilterChips } from "./FilterChips.tsx";
import { MaximizeButton } from "./MaximizeButton.tsx";
import { RowGrid } from "./RowGrid.tsx";
import { SearchBox } from "./SearchBox.tsx";
import { StageSwitch } from "./StageSwitch.tsx";
import styles from "./rows.module.css";

const SHOWS = [
  ["all", "All"],
  ["kept", "Kept"],
  ["rejected", "Rejected"],
] as const;
const ORDERS = [
  [false, "File order"],
  [true, "Worst first"],
] as const;

function GoToRow(): ReactNode {
  const { rows } = useDescription();
  const [typed, setTyped] = useState("");
  const entry = readEntry(typed, { whole: true, min: 1, max: rows });
  const isValid = "value" in entry;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isValid) goToRow(entry.value - 1);
      }}
    >
      <input
        type="text"
        inputMode="numeric"
        className={classes("field small", styles.goToRow)}
        aria-label="Go to row"
        aria-invalid={typed !== "" && !isValid}
        placeholder="Go to row"
        title={`A row from 1 to ${formatCount(rows)}, then Enter`}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </form>
  );
}

export function RowPanel(): ReactNode {
  const { show, worstFirst, sort } = useStore((state) => state.rowOrder);
  return (
    <section className={classes(styles.rowPanel, "card")} aria-label="Row viewer">
      <div className={styles.toolBar}>
        <div className={classes(styles.rowTools, "inline")}>
          <StageSwitch />
          <Segments
            label="Rows to show"
            value={show}
            options={SHOWS}
            onChange={(chosen) => changeRowOrder({ show: chosen })}
          />
          <Segments
            label="Order of rows"
            value={sort ? undefined : worstFirst}
            options={ORDERS}
            onChange={(chosen) => changeRowOrder({ worstFirst: chosen === true, sort: undefined })}
          />
          <SearchBox />
          <GoToRow />
          <FilterChips />
        </div>
        <MaximizeButton />
      </div>
      <Boundary name="The rows">
        <RowGrid />
      </Boundary>
    </section>
  );
}
