import { Maximize2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Cell } from "../../core/table/table.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { CellState } from "../../engine/types.ts";
import { useColumnNames } from "../../state/hooks.ts";
import { wholeCell } from "../../state/query/rows.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import { STATE_LABELS } from "./GridRow.tsx";
import styles from "./rows.module.css";

export interface ChosenCell {
  row: number;
  column: number;
  cell: Cell;
  state: CellState;
}

interface Props {
  chosen: ChosenCell | undefined;
  shownRows: number;
  isOpen: boolean;
  onOpenChange(isOpen: boolean): void;
}

function WholeText({ row, column, state }: ChosenCell): ReactNode {
  const origin = state === "filled" || state === "changed" ? "as a step wrote it" : "exactly as saved";
  const [text, setText] = useState<string>();
  useEffect(() => void wholeCell(row, column).then((cell) => setText(cell ?? "")), [row, column]);
  return (
    <>
      <textarea
        className={classes("field", styles.wholeText)}
        aria-label="The cell's text"
        readOnly
        value={text ?? ""}
      />
      <p className="muted">{text === undefined ? "Reading…" : `${plural(text.length, "character")}, ${origin}`}</p>
    </>
  );
}

/** Under the grid: the cell at the cursor, and the way to its whole text. */
export function CellBar({ chosen, shownRows, isOpen, onOpenChange }: Props): ReactNode {
  const names = useColumnNames();
  const title = chosen && `Row ${formatCount(chosen.row + 1)} · ${names[chosen.column]}`;
  return (
    <footer className={styles.cellBar}>
      {chosen ? (
        <>
          <span className={classes("muted clipped", styles.cellPlace)}>{title}</span>
          <span className="clipped">{chosen.cell}</span>
          {chosen.state !== "present" && <span className="tag">{STATE_LABELS[chosen.state]}</span>}
          <IconButton icon={Maximize2} label="Show the whole text" small onClick={() => onOpenChange(true)} />
          {isOpen && (
            <Modal title={title!} width={640} onClose={() => onOpenChange(false)}>
              <WholeText {...chosen} />
            </Modal>
          )}
        </>
      ) : (
        <span className="muted clipped">
          Arrow keys move. Enter shows a cell’s whole text. Shift and an arrow resize a column.
        </span>
      )}
      <span className="spacer" />
      <span className={classes("muted digits", styles.shownRows)}>{plural(shownRows, "row")} shown</span>
    </footer>
  );
}
