import { ChevronDown, Copy, History, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { useFile } from "../../state/hooks.ts";
import { closeFile, showFile } from "../../state/open-files.ts";
import { fileLabel, getState, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { CopyRecipeDialog } from "./CopyRecipeDialog.tsx";
import { StoredRecipesDialog } from "./StoredRecipesDialog.tsx";
import styles from "./top-bar.module.css";

export function FilePicker(): ReactNode {
  const id = useFile((file) => file.id);
  const name = useFile((file) => file.source.name);
  const names = useStore(useShallow(({ files }) => files.map(({ source }) => source.name)));
  const isExporting = useStore((state) => state.exporting !== null);
  const [dialog, setDialog] = useState<"copy" | "stored">();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu
        trigger={
          <button type="button" className={classes("button quiet", styles.fileName)} title={name}>
            <span className="clipped">{name}</span>
            {names.length > 1 && <span className="count-badge">{names.length} open</span>}
            <ChevronDown className="muted" size={14} aria-hidden />
          </button>
        }
      >
        <MenuChoices
          value={String(id)}
          options={getState().files.map((file) => [String(file.id), fileLabel(file.id)])}
          onChange={(chosen) => showFile(Number(chosen))}
        />
        <MenuSeparator />
        <MenuItem icon={Copy} onSelect={() => setDialog("copy")}>
          Copy recipe…
        </MenuItem>
        <MenuItem icon={History} onSelect={() => setDialog("stored")}>
          Stored recipes…
        </MenuItem>
        <MenuItem icon={X} disabled={isExporting} onSelect={() => closeFile(id)}>
          Close this file
        </MenuItem>
      </Menu>
      {dialog === "copy" && <CopyRecipeDialog onClose={close} />}
      {dialog === "stored" && <StoredRecipesDialog onClose={close} />}
    </>
  );
}
