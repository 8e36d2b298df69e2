import { ChevronDown, Database, FileText, ScrollText, Sigma } from "lucide-react";
import type { ReactNode } from "react";
import { valuesInRecipe, withoutQuotingSteps } from "../../core/recipe/held-values.ts";
import { listed } from "../../core/wording.ts";
import { saveRecipe, saveSummary } from "../../state/export/documents.ts";
import { useHeldValues, useRecipe } from "../../state/hooks.ts";
import { openDialog } from "../../state/store.ts";
import { Menu, MenuItem, MenuNote, MenuSeparator } from "../ui/Menu.tsx";

/** Stands above "Save recipe", for a recipe that would give some of the data away. */
export function SavedValuesNote(): ReactNode {
  const held = useHeldValues();
  return (
    held && <p className="muted hint">A saved recipe holds cell values: {held}. Share it as you would the data.</p>
  );
}

/** What can be saved besides rows. */
export function OtherExports(): ReactNode {
  const held = useRecipe((recipe) => listed(valuesInRecipe(withoutQuotingSteps(recipe)), undefined, Infinity));
  const losesSteps = useRecipe((recipe) => withoutQuotingSteps(recipe).steps?.length !== recipe.steps?.length);
  return (
    <>
      <button
        type="button"
        className="button"
        title="Every choice made here, for the next file or the command line"
        onClick={() => void saveRecipe()}
      >
        <ScrollText size={15} aria-hidden /> Save recipe
      </button>
      <button
        type="button"
        className="button"
        aria-haspopup="dialog"
        title="A verdict on one page, to forward or print"
        onClick={() => openDialog("report")}
      >
        <FileText size={15} aria-hidden /> Report…
      </button>
      <Menu
        trigger={
          <button type="button" className="button">
            More <ChevronDown size={14} aria-hidden />
          </button>
        }
      >
        <MenuItem icon={Database} onSelect={() => openDialog("sql")}>
          Spark SQL…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Sigma} onSelect={() => void saveSummary()}>
          Summary without values
        </MenuItem>
        <MenuNote title="What a summary holds">
          Counts and column names, and the recipe, with its {held}.
          {losesSteps && " Repair steps that hold values are left out."}
        </MenuNote>
      </Menu>
    </>
  );
}
