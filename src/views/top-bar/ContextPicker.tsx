import { ChevronDown, Copy, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { chooseContext, contextsOf } from "../../core/recipe/contexts.ts";
import { freeContextName, withContext, withNewContext, withoutContext } from "../../core/recipe/edit-contexts.ts";
import { editRequest, switchContext } from "../../state/recipe/edits.ts";
import { useRequest, useRecipe } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { Menu, MenuChoices, MenuItem, MenuNote, MenuSeparator } from "../ui/Menu.tsx";
import { NameDialog } from "./NameDialog.tsx";
import styles from "./top-bar.module.css";

type Naming = "add" | "copy" | "rename";

const TITLES: Record<Naming, string> = { add: "New context", copy: "Copy context", rename: "Rename context" };

function applyName(naming: Naming, name: string): void {
  editRequest(({ recipe, context }) => ({
    context: name,
    recipe:
      naming === "rename"
        ? withContext(recipe, context, (old) => ({ ...old, name }))
        : withNewContext(recipe, { ...(naming === "copy" && chooseContext(recipe, context)), name }),
  }));
}

export function ContextPicker(): ReactNode {
  const current = useRequest(({ recipe, context }) => chooseContext(recipe, context).name);
  const names = useRecipe(useShallow((recipe) => contextsOf(recipe).map(({ name }) => name)));
  const [naming, setNaming] = useState<Naming>();
  return (
    <>
      <Menu
        trigger={
          <button
            type="button"
            className={classes("button", styles.contextPicker)}
            title="What is the data for? Each use has its own weights"
          >
            <span className="muted">Context</span> <span className="clipped">{current}</span>
            <ChevronDown className="muted" size={14} aria-hidden />
          </button>
        }
      >
        <MenuNote title="What is the data for?">
          A context is one use of the data, such as billing or a forecast. Each has its own weights and required
          columns, and so its own score.
        </MenuNote>
        <MenuChoices value={current} options={names.map((name) => [name, name])} onChange={switchContext} />
        <MenuSeparator />
        <MenuItem icon={Plus} onSelect={() => setNaming("add")}>
          New context…
        </MenuItem>
        <MenuItem icon={Copy} onSelect={() => setNaming("copy")}>
          Copy…
        </MenuItem>
        <MenuItem icon={Pencil} onSelect={() => setNaming("rename")}>
          Rename…
        </MenuItem>
        <MenuItem
          icon={Trash2}
          disabled={names.length < 2}
          onSelect={() => editRequest(({ recipe }) => ({ recipe: withoutContext(recipe, current) }))}
        >
          Delete
        </MenuItem>
      </Menu>
      {naming && (
        <NameDialog
          title={TITLES[naming]}
          initial={naming === "rename" ? current : naming === "copy" ? freeContextName(names, `${current} copy`) : ""}
          taken={naming === "rename" ? names.filter((name) => name !== current) : names}
          onName={(name) => applyName(naming, name)}
          onClose={() => setNaming(undefined)}
        />
      )}
    </>
  );
}
