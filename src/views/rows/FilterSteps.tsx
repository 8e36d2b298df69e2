import { ListChecks, ListX } from "lucide-react";
import type { ReactNode } from "react";
import { gridFilter } from "../../state/focus.ts";
import { openStepEditor } from "../../state/recipe/step-edits.ts";
import { Menu, MenuItem, MenuNote } from "../ui/Menu.tsx";

function Items(): ReactNode {
  const filter = gridFilter();
  const item = (key: "where" | "unless") =>
    typeof filter === "string"
      ? { disabled: true, onSelect: () => {} }
      : { onSelect: () => openStepEditor({ op: "dropRows", [key]: filter }) };
  return (
    <>
      <MenuItem icon={ListX} {...item("where")}>
        Drop these rows
      </MenuItem>
      <MenuItem icon={ListChecks} {...item("unless")}>
        Keep only these
      </MenuItem>
      {typeof filter === "string" && <MenuNote title="This cannot be saved as a step">{filter}</MenuNote>}
    </>
  );
}

/** Turns the grid's filters into a step. */
export const FilterSteps = (): ReactNode => (
  <Menu
    trigger={
      <button type="button" className="button small">
        <ListX size={14} aria-hidden /> Drop or keep
      </button>
    }
  >
    <Items />
  </Menu>
);
