import {
  FileUp,
  Folder,
  FolderOpen,
  Globe,
  Landmark,
  Redo2,
  ScrollText,
  ShoppingCart,
  Tags,
  Undo2,
  Users,
} from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../../core/wording.ts";
import { useDescription, useFile, useIsSummary } from "../../state/hooks.ts";
import { chooseMetadataFile } from "../../state/intake/metadata.ts";
import {
  chooseFolder,
  openContractsSample,
  openCustomersSample,
  openRetailSample,
} from "../../state/intake/open-input.ts";
import { chooseRecipeFile } from "../../state/intake/recipe-files.ts";
import { useRowsMaximized } from "../../state/layout.ts";
import { redo, undo } from "../../state/recipe/edits.ts";
import { ExportButton } from "../export/ExportButton.tsx";
import { Headline } from "../overview/Headline.tsx";
import { ReadingButton } from "../reading/ReadingButton.tsx";
import { chooseDataFile } from "../start/FileIntake.tsx";
import { askForLinks } from "../start/LinkDialog.tsx";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Logo } from "../ui/Logo.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { ColumnPanelButton } from "./ColumnPanelButton.tsx";
import { ContextPicker } from "./ContextPicker.tsx";
import { FilePicker } from "./FilePicker.tsx";
import styles from "./top-bar.module.css";

function History(): ReactNode {
  const canUndo = useFile(({ history }) => history.past.length > 0);
  const canRedo = useFile(({ history }) => history.future.length > 0);
  return (
    <div className={styles.history}>
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
    </div>
  );
}

export function TopBarFrame({ children }: { children?: ReactNode }): ReactNode {
  return <header className={styles.topBar}>{children}</header>;
}

export function TopBar(): ReactNode {
  const { rows, columns } = useDescription();
  const isSummary = useIsSummary();
  const hidesScore = useRowsMaximized() && !isSummary;
  return (
    <TopBarFrame>
      <ColumnPanelButton />
      <h1>
        <Logo size={18} /> Lacuna
      </h1>
      <FilePicker />
      <span className={classes(styles.fileSize, "muted")}>
        {plural(rows, "row")} · {plural(columns.filter(({ vanished }) => !vanished).length, "column")}
      </span>
      <ReadingButton />
      {hidesScore && (
        <div className={styles.score}>
          <Headline />
        </div>
      )}
      <span className={styles.gap} />
      <ContextPicker />
      <History />
      <Menu
        trigger={
          <button type="button" className="button">
            <FolderOpen size={15} aria-hidden /> Open
          </button>
        }
      >
        <MenuItem icon={FileUp} onSelect={chooseDataFile}>
          Data file…
        </MenuItem>
        <MenuItem icon={Folder} onSelect={chooseFolder}>
          Folder…
        </MenuItem>
        <MenuItem icon={Globe} onSelect={() => askForLinks()}>
          Link…
        </MenuItem>
        <MenuItem icon={ScrollText} onSelect={chooseRecipeFile}>
          Recipe…
        </MenuItem>
        <MenuItem icon={Tags} onSelect={chooseMetadataFile}>
          Metadata…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Users} onSelect={() => void openCustomersSample()}>
          Messy sample
        </MenuItem>
        <MenuItem icon={ShoppingCart} onSelect={() => void openRetailSample()}>
          Retail sample
        </MenuItem>
        <MenuItem icon={Landmark} onSelect={() => void openContractsSample()}>
          Contracts sample
        </MenuItem>
      </Menu>
      <ExportButton />
    </TopBarFrame>
  );
}
