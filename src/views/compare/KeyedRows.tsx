import { Download, FileSpreadsheet, FileText } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";
import type { OldAndNew } from "../../core/compare/types.ts";
import type { Conversion } from "../../core/formats.ts";
import type { RowChanges } from "../../engine/changes/row-changes.ts";
import { exportChanges, saveKey } from "../../state/compare/actions.ts";
import { chooseKey } from "../../state/compare/choice.ts";
import type { KeyedState } from "../../state/compare/comparison.ts";
import { useTask } from "../../state/compare/use-task.ts";
import { useRecipe } from "../../state/hooks.ts";
import { ColumnsPicker } from "../steps/ColumnsPicker.tsx";
import { classes } from "../ui/classes.ts";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ChangedRows } from "./ChangedRows.tsx";
import { TaskStatus } from "./TaskStatus.tsx";
import styles from "./compare.module.css";

type Ids = OldAndNew<number>;

function ExportChanges({ ids, changes }: { ids: Ids; changes: RowChanges }): ReactNode {
  const [asked, setAsked] = useState<{ format: Conversion; count: number }>();
  const task = useTask(asked && String(asked.count), (watch) => exportChanges(ids, changes, asked!.format, watch));
  const start = (format: Conversion) => () => setAsked({ format, count: (asked?.count ?? 0) + 1 });
  return (
    <>
      <Menu
        trigger={
          <button type="button" className="button small">
            <Download size={14} aria-hidden /> Export changes
          </button>
        }
      >
        <MenuItem icon={FileText} onSelect={start("csv")}>
          CSV
        </MenuItem>
        <MenuItem icon={FileSpreadsheet} onSelect={start("xlsx")}>
          Excel workbook
        </MenuItem>
      </Menu>
      {task.error !== undefined && <TaskStatus task={task} name="Writing" />}
      {task.isBusy && (
        <div className="floating-task">
          <TaskProgress progress={task.progress ?? { task: "Writing", done: 0 }} onCancel={task.cancel} />
        </div>
      )}
    </>
  );
}

export function KeyedRows({ ids, keyed, ref }: { ids: Ids; keyed: KeyedState; ref: Ref<HTMLElement> }): ReactNode {
  const { names, key, origin, task, changes } = keyed;
  const isSaved = useRecipe((recipe) => JSON.stringify(recipe.key) === JSON.stringify(key));
  const hasChanges = changes && changes.counts.added + changes.counts.removed + changes.counts.changed > 0;
  const isIdle = !task.isBusy && !task.isCancelled && task.error === undefined;
  return (
    <section ref={ref} aria-label="Rows by key">
      <h3>Rows</h3>
      <div className={classes(styles.bar, styles.key)}>
        <ColumnsPicker
          label="Key"
          names={names}
          chosen={key}
          nothing="Choose columns"
          onChange={(chosen) => chooseKey(ids, chosen)}
        />
        {origin === "suggested" && key.length > 0 && <span className="tag">suggested</span>}
        {changes && !isSaved && (
          <button type="button" className="link" onClick={() => saveKey(key)}>
            Save in the recipe
          </button>
        )}
        <span className="spacer" />
        {hasChanges && <ExportChanges ids={ids} changes={changes} />}
      </div>
      <TaskStatus task={task} name="Comparing rows" />
      {isIdle && names.length === 0 && (
        <p className="muted">The files have no column in common, so their rows cannot be matched.</p>
      )}
      {isIdle && names.length > 0 && key.length === 0 && (
        <p className="muted">
          {origin === "suggested" && "No key was found that is unique in both files. "}Choose the columns that identify
          a row, to see which rows were added, removed and changed.
        </p>
      )}
      {changes && (
        <ChangedRows key={JSON.stringify([changes.key, changes.counts, changes.columns])} ids={ids} changes={changes} />
      )}
    </section>
  );
}
