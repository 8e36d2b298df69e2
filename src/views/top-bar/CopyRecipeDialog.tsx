import { type ReactNode, useEffect, useState } from "react";
import { describedColumns } from "../../core/recipe/follow-header.ts";
import { plural } from "../../core/wording.ts";
import { useFile } from "../../state/hooks.ts";
import { copyRecipe, type RecipeSource, recipeSources } from "../../state/recipe/copy.ts";
import { Modal } from "../ui/Modal.tsx";
import styles from "./top-bar.module.css";

const KINDS: Record<RecipeSource["kind"], string> = {
  open: "Open now",
  stored: "Stored",
  earlier: "An earlier recipe of this file",
};

function describeSource({ kind, savedAt, isAlike, recipe }: RecipeSource): string {
  const time = savedAt && new Date(savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return [
    KINDS[kind],
    time,
    `${plural(describedColumns(recipe).length, "column")} set`,
    plural(recipe.steps?.length ?? 0, "step"),
    !isAlike && "other columns",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function CopyRecipeDialog({ onClose }: { onClose(): void }): ReactNode {
  const session = useFile((file) => file.session);
  const [sources, setSources] = useState<RecipeSource[]>();
  useEffect(() => void recipeSources(session).then(setSources), [session]);
  return (
    <Modal title={`Copy a recipe to ${session.state.source.name}`} width={560} onClose={onClose}>
      <p className="muted">
        The copy replaces this file's recipe, and Undo brings that back. Read settings are not copied between files.
      </p>
      {sources?.length === 0 && <p>No other open file has a recipe, and none is stored for these columns.</p>}
      <ul className={styles.recipeSources} aria-label="Recipes">
        {sources?.map((source, at) => (
          // The list never changes, and names may repeat in it.
          <li key={at} className="inline">
            <div className="spacer">
              <strong className="clipped">{source.fileName}</strong>
              <p className="muted hint">{describeSource(source)}</p>
            </div>
            <button
              type="button"
              className="button small"
              onClick={() => {
                copyRecipe(session, source);
                onClose();
              }}
            >
              {source.kind === "earlier" ? "Restore" : "Copy"}
            </button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
