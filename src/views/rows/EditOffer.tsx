import type { ReactNode } from "react";
import { formatCount, quoted } from "../../core/wording.ts";
import { useRecipe } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { useCellEdits, useEditForAll } from "../../state/recipe/cell-edits.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import styles from "./rows.module.css";

/** After an edit: makes the same change wherever the column has the old value. */
export function EditOffer({ focusGrid }: { focusGrid(): void }): ReactNode {
  const offer = useEditForAll(useRecipe((recipe) => recipe.steps));
  const isPending = useCellEdits(({ pending }) => pending > 0);
  const args = offer && { steps: offer.steps.slice(0, offer.position + 1) };
  const count = useQuery("scores", args, { showsError: true }).data?.steps.at(-1)?.changed ?? 0;
  return (
    <span className={styles.copyStatus} aria-live="polite">
      {isPending && <span className="muted">Editing…</span>}
      {offer && count > 1 && (
        <button
          type="button"
          className="button small primary"
          title={`Replace every ${quoted(offer.from)} in the edited column`}
          onClick={() => {
            editSteps(() => offer.steps);
            focusGrid();
          }}
        >
          Apply to all {formatCount(count)} cells like this
        </button>
      )}
    </span>
  );
}
