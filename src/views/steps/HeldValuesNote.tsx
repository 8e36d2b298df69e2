import { type ReactNode, useState } from "react";
import { useHeldValues } from "../../state/hooks.ts";
import { StoredRecipesDialog } from "../top-bar/StoredRecipesDialog.tsx";

/** Tells that some of the data is now in the browser's storage, if it is. */
export function HeldValuesNote(): ReactNode {
  const held = useHeldValues();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {held && (
        <p className="muted hint">
          The recipe holds cell values ({held}), and this browser stores it.{" "}
          <button type="button" className="link" onClick={() => setOpen(true)}>
            Delete stored recipes…
          </button>
        </p>
      )}
      {isOpen && <StoredRecipesDialog onClose={() => setOpen(false)} />}
    </>
  );
}
