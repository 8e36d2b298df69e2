import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Warning } from "../../core/errors.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { formatCount } from "../../core/wording.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { goToRow } from "../../state/store.ts";
import styles from "./notes.module.css";

const MOST_LINKS = 8;

/** Each warning, with links to its rows and the button that fixes it. */
export function WarningList({
  warnings,
  onNavigate,
}: {
  warnings: readonly Warning[];
  onNavigate?(): void;
}): ReactNode {
  return (
    <ul className={styles.warnings}>
      {warnings.map(({ message, places = [], remedy }) => {
        const rows = places.flatMap(({ row }) => row ?? []).slice(0, MOST_LINKS);
        return (
          <li key={message}>
            <TriangleAlert size={14} aria-hidden />
            <p className="spacer">
              {message}
              {rows.length > 0 && <span className="muted"> Go to row</span>}
              {rows.map((row) => (
                <button
                  key={row}
                  type="button"
                  className="link digits"
                  aria-label={`Go to row ${row}`}
                  onClick={() => {
                    onNavigate?.();
                    goToRow(row - 1);
                  }}
                >
                  {formatCount(row)}
                </button>
              ))}
            </p>
            {remedy && (
              <button
                type="button"
                className="button small"
                onClick={() => editRecipe((recipe) => withRead(recipe, remedy.read))}
              >
                {remedy.label}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
