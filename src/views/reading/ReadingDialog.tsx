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
import "./reading.css";

export function ReadingDialog({ onClose }: { onClose(): void }): ReactNode {
  const { read, warnings } = useDescription();
  const isCurrent = useIsCurrent();
  const progress = useFile((file) => file.rereading);
  const hasError = useStore((state) => state.message?.tone === "error");
  return (
    <Modal title="How it was read" width={1180} onClose={onClose}>
      <div className="reading" aria-busy={!isCurrent}>
        <div className="reading-status">
          {progress ? (
            <TaskProgress progress={progress} onCancel={cancelRereading} />
          ) : (
            <p className="muted">
              These settings were detected. A change applies at once, and the recipe keeps only your changes.
            </p>
          )}
        </div>
        <div className="settings">
          {SETTINGS.filter(({ formats }) => formats.includes(read.format)).map((setting) => (
            <SettingField key={setting.key} setting={setting} read={read} />
          ))}
        </div>
        {hasError && <MessageBar />}
        <div className="previews">
          <SavedLines />
          <ParsedRows />
        </div>
        {warnings.length > 0 && <WarningList warnings={warnings} onNavigate={onClose} />}
      </div>
    </Modal>
  );
}
