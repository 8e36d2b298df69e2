import { History, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { dateOrders } from "../../state/storage/date-orders.ts";
import { holdsCellValues, storedRecipes } from "../../state/storage/recipes.ts";
import type { FileKey } from "../../state/storage/stored-list.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { chooseDataFile } from "./FileIntake.tsx";
import styles from "./start.module.css";

/** The recipes in the browser's storage, to go on with or to delete. `children` show when there are none. */
export function StoredRecipes({ children }: { children?: ReactNode }): ReactNode {
  const [stored, setStored] = useState(storedRecipes.all);
  if (stored.length === 0) return children;
  const forget = (files: FileKey[]): void => {
    for (const file of files) for (const list of [storedRecipes, dateOrders]) list.set(file, null);
    setStored(storedRecipes.all());
  };
  return (
    <section className={styles.storedRecipes} aria-label="Saved recipes">
      <p className="muted">
        This browser keeps your recipes, not your files.{" "}
        {stored.some(holdsCellValues) ? "The marked ones hold cell values." : "Open the file again to go on."}{" "}
        {stored.length > 1 && (
          <button type="button" className="link" onClick={() => forget(stored)}>
            Forget all
          </button>
        )}
      </p>
      <ul>
        {stored.map((entry) => (
          <li key={`${entry.columnsKey} ${entry.fileName}`} className="chip">
            <button
              type="button"
              className="plain inline clipped"
              title={`Choose ${entry.fileName} again`}
              onClick={chooseDataFile}
            >
              <History size={13} aria-hidden />
              <span className="clipped">{entry.fileName}</span>
            </button>
            {holdsCellValues(entry) && <span className={styles.heldValues}>· holds values</span>}
            <IconButton
              icon={X}
              label={`Forget the recipe for ${entry.fileName}`}
              small
              onClick={() => forget([entry])}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
