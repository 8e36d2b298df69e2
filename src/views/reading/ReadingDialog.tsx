import type { ReactNode } from "react";
import { useDescription, useFile } from "../../state/hooks.ts";
import { cancelComputing } from "../../state/recipe/edits.ts";
import { MessageBar } from "../MessageBar.tsx";
import { WarningList } from "../notes/WarningList.tsx";
import { Modal } from "../ui/Modal.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ParsedRows, SavedLines } from "./Previews.tsx";
import { SettingField } from "./SettingField.tsx";
import { SETTINGS } from "./settings.ts";
import styles from "./reading.module.css";

export function ReadingDialog({ onClose }: { onClose(): void }): ReactNode {
  const { read, warnings } = useDescription();
  const isComputing = useFile((file) => file.status === "computing");
  const progress = useFile((file) => file.progress);
  return (
    <Modal title="How it was read" width={1180} onClose={onClose}>
      <div className={styles.reading} aria-busy={isComputing}>
        <div className={styles.readingStatus}>
          {progress ? (
            <TaskProgress progress={progress} onCancel={cancelComputing} />
          ) : (
            <p className="muted">
              These settings were detected. A change applies at once, and the recipe keeps only your changes.
            </p>
          )}
        </div>
        <div className={styles.settings}>
          {SETTINGS.filter(({ formats }) => formats.includes(read.format)).map((setting) => (
            <SettingField key={setting.key} setting={setting} read={read} />
          ))}
        </div>
        <MessageBar errorsOnly />
        <div className={styles.previews}>
          <SavedLines />
          <ParsedRows />
        </div>
        {warnings.length > 0 && <WarningList warnings={warnings} onNavigate={onClose} />}
      </div>
    </Modal>
  );
}
