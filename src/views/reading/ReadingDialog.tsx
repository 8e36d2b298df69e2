import type { ReactNode } from "react";

import { cancelRereading } from "../../state/answering.ts";
import { useDescription, useFile, useIsCurrent } from "../../state/hooks.ts";
import { useStore } from "../../state/store.ts";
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
  const isCurrent = useIsCurrent();
  const progress = useFile((file) => file.rereading);
  const hasError = useStore((state) => state.message?.tone === "error");
  return (
    <Modal title="How it was read" width={1180} onClose={onClose}>
      <div className={styles.reading} aria-busy={!isCurrent}>
        <div className={styles.readingStatus}>
          {progress ? (
            <TaskProgress progress={progress} onCancel={cancelRereading} />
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
        {hasError && <MessageBar />}
        <div className={styles.previews}>
          <SavedLines />
          <ParsedRows />
        </div>
        {warnings.length > 0 && <WarningList warnings={warnings} onNavigate={onClose} />}
      </div>
    </Modal>
  );
}
