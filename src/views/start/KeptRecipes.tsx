import { History, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { shownOrders } from "../../state/date-orders.ts";
import { keptRecipes } from "../../state/kept-recipes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import styles from "./start.module.css";

const MOST_SHOWN = 4;

export function KeptRecipes(): ReactNode {
  const [kept, setKept] = useState(keptRecipes.all);
  if (kept.length === 0) return null;
  return (
    <section className={styles.keptRecipes} aria-label="Saved recipes">
      <p className="muted">This browser keeps your recipes, not your data. Open the file again to go on.</p>
      <ul>
        {kept.slice(0, MOST_SHOWN).map(({ fileName, columnsKey }) => (
          <li key={`${columnsKey} ${fileName}`} className="chip">
            <History size={13} aria-hidden />
            <span className="clipped">{fileName}</span>
            <IconButton
              icon={X}
              label={`Forget the recipe for ${fileName}`}
              small
              onClick={() => {
                keptRecipes.keep({ fileName, columnsKey }, null);
                shownOrders.keep({ fileName, columnsKey }, null);
                setKept(keptRecipes.all());
              }}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
