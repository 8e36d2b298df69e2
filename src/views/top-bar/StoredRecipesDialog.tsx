import type { ReactNode } from "react";
import { StoredRecipes } from "../start/StoredRecipes.tsx";
import { Modal } from "../ui/Modal.tsx";

export function StoredRecipesDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal title="Stored recipes" width={580} onClose={onClose}>
      <StoredRecipes>
        <p role="status">This browser stores no recipe.</p>
      </StoredRecipes>
      <p className="muted hint">
        Forgetting a recipe deletes its earlier versions too. An open file keeps its recipe, and stores it again at your
        next change.
      </p>
    </Modal>
  );
}
