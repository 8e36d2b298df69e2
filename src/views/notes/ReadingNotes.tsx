import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { plural } from "../../core/wording.ts";
import { failedSteps } from "../../state/export/rows.ts";
import { useDescription } from "../../state/hooks.ts";
import { activeFile, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { WarningList } from "./WarningList.tsx";
import styles from "./notes.module.css";

const FIRST_SHOWN = 2;

export function ReadingNotes(): ReactNode {
  // A step that fails changes what is exported, so it is shown on every tab. The Steps tab has it in its list.
  const failed = useStore(
    useShallow((state) =>
      state.tab === "steps" ? [] : failedSteps(activeFile(state)!.result.scores).map(({ message }) => message),
    ),
  );
  const warnings = [...failed.map((message) => ({ code: "step-failed", message })), ...useDescription().warnings];
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  // The Files tab has the likely renames in its own list.
  const isOnFiles = useStore((state) => state.tab === "files");
  const fresh = warnings.filter(
    ({ code, message }) => !dismissed.includes(message) && !(isOnFiles && code === "likely-rename"),
  );
  if (fresh.length === 0) return null;
  const hidden = showsAll ? 0 : fresh.length - FIRST_SHOWN;
  return (
    <section className={classes(styles.readingNotes, "card")} aria-label="Warnings">
      <div className="spacer">
        <WarningList warnings={hidden > 0 ? fresh.slice(0, FIRST_SHOWN) : fresh} />
        {hidden > 0 && (
          <button type="button" className={classes("link", styles.moreWarnings)} onClick={() => setShowsAll(true)}>
            Show {plural(hidden, "more warning")}
          </button>
        )}
      </div>
      <IconButton
        icon={X}
        label="Hide warnings"
        small
        onClick={() => setDismissed(warnings.map(({ message }) => message))}
      />
    </section>
  );
}
