import { Ellipsis, Maximize2, PanelRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Cell } from "../../core/table/table.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { CellState } from "../../engine/types.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { showRecord, useGridView } from "../../state/grid-view.ts";
import { wholeCell } from "../../state/query/rows.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import { CellText } from "./CellText.tsx";
import { ColumnChooser } from "./ColumnChooser.tsx";
import { EditOffer } from "./EditOffer.tsx";
import { OldValue } from "./OldValue.tsx";
import { STATE_LABELS } from "./state-labels.ts";
import styles from "./rows.module.css";

export interface ChosenCell {
  row: number;
  column: number;
  cell: Cell;
  state: CellState;
  /** What seems wrong with it. */
  suspicion: string | undefined;
  /** Why it is invalid. */
  reason: string | undefined;
  /** What it held before the steps, if one has written it. */
  old: string | undefined;
}

interface Props {
  chosen: ChosenCell | undefined;
  shownRows: number;
  /** The size of the selection, or how its copy went. */
  status: string;
  onMenu(button: Element): void;
  focusGrid(): void;
  isOpen: boolean;
  onOpenChange(isOpen: boolean): void;
}

function WholeText({ row, column, state }: ChosenCell): ReactNode {
  const origin =
    state === "filled" || state === "guessed" || state === "changed" ? "as a step wrote it" : "exactly as saved";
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
export function CellBar({ chosen, shownRows, status, onMenu, focusGrid, isOpen, onOpenChange }: Props): ReactNode {
  const { names } = useGridTable();
  const showsRecord = useGridView((view) => view.showsRecord);
  const title = chosen && `Row ${formatCount(chosen.row + 1)} · ${names[chosen.column]}`;
  return (
    <footer className={styles.cellBar}>
      {chosen ? (
        <>
          <span className={classes("muted clipped", styles.cellPlace)}>{title}</span>
          <span className="clipped">
            {chosen.cell && <CellText cell={chosen.cell} state="present" column={chosen.column} />}
          </span>
          {chosen.state !== "present" && <span className="tag">{STATE_LABELS[chosen.state]}</span>}
          {chosen.old !== undefined && (
            <span className="muted clipped">
              <OldValue old={chosen.old} />
            </span>
          )}
          {chosen.reason && (
            <span className="tag invalid-text clipped" title={chosen.reason}>
              invalid: {chosen.reason}
            </span>
          )}
          {chosen.suspicion && (
            <span className="tag clipped" title={chosen.suspicion}>
              suspected: {chosen.suspicion}
            </span>
          )}
          <IconButton icon={Maximize2} label="Show the whole text" small onClick={() => onOpenChange(true)} />
          <IconButton
            icon={Ellipsis}
            label="Cell menu"
            aria-haspopup="menu"
            small
            onClick={({ currentTarget }) => onMenu(currentTarget)}
          />
          {isOpen && (
            <Modal title={title!} width={640} onClose={() => onOpenChange(false)}>
              <WholeText {...chosen} />
            </Modal>
          )}
        </>
      ) : (
        <span className="muted clipped">
          Type in a cell to edit it, or right-click it for filters and rules. Drag or use Shift to select a range.
        </span>
      )}
      <span className="spacer" />
      <EditOffer focusGrid={focusGrid} />
      <span className={styles.copyStatus} aria-live="polite">
        {status}
      </span>
      <span className={classes("muted digits", styles.shownRows)}>{plural(shownRows, "row")} shown</span>
      <ColumnChooser />
      <button
        type="button"
        className="button small"
        aria-pressed={showsRecord}
        title="Show one row as a form"
        onClick={() => showRecord(!showsRecord)}
      >
        <PanelRight size={14} aria-hidden />
        Record
      </button>
    </footer>
  );
}
