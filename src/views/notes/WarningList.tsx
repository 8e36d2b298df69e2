import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Warning } from "../../core/errors.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { formatCount } from "../../core/wording.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { goToRow, showTab } from "../../state/store.ts";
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
  // A warning about one of several files counts rows in that file.
  const needsFiles = warnings.some(({ file, places }) => file !== undefined && places !== undefined);
  const files = useQuery("lineUp", needsFiles ? {} : undefined, { isLive: true, showsError: true }).data?.files;
  return (
    <ul className={styles.warnings}>
      {warnings.map(({ code, message, file, places = [], remedy }) => {
        const firstRow = file === undefined ? 0 : files?.find(({ name }) => name === file)?.firstRow;
        const rows = places
          .flatMap(({ row }) => (row === undefined || firstRow === undefined ? [] : firstRow + row))
          .slice(0, MOST_LINKS);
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
            {code === "likely-rename" && (
              <button
                type="button"
                className="button small"
                onClick={() => {
                  onNavigate?.();
                  showTab("files");
                }}
              >
                Show in Files
              </button>
            )}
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
