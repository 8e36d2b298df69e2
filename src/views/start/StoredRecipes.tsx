import { History, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { dateOrders } from "../../state/storage/date-orders.ts";
import { storedRecipes } from "../../state/storage/recipes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { chooseDataFile } from "./FileIntake.tsx";
import styles from "./start.module.css";

export function StoredRecipes(): ReactNode {
  const [stored, setStored] = useState(storedRecipes.all);
  if (stored.length === 0) return null;
  return (
    <section className={styles.storedRecipes} aria-label="Saved recipes">
      <p className="muted">This browser keeps your recipes, not your data. Open the file again to go on.</p>
      <ul>
        {stored.map(({ fileName, columnsKey }) => (
          <li key={`${columnsKey} ${fileName}`} className="chip">
            <button
              type="button"
              className="plain inline clipped"
              title={`Choose ${fileName} again`}
              onClick={chooseDataFile}
            >
              <History size={13} aria-hidden />
              <span className="clipped">{fileName}</span>
            </button>
            <IconButton
              icon={X}
              label={`Forget the recipe for ${fileName}`}
              small
              onClick={() => {
                storedRecipes.set({ fileName, columnsKey }, null);
                dateOrders.set({ fileName, columnsKey }, null);
                setStored(storedRecipes.all());
              }}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
