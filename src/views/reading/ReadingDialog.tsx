import { type ReactNode, useState } from "react";
import { useDescription, useFile } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { cancelComputing } from "../../state/recipe/edits.ts";
import { MessageBar } from "../MessageBar.tsx";
import { WarningList } from "../notes/WarningList.tsx";
import { classes } from "../ui/classes.ts";
import { Modal } from "../ui/Modal.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ParsedRows, SavedLines } from "./Previews.tsx";
import { SettingField } from "./SettingField.tsx";
import { SETTINGS } from "./settings.ts";
import styles from "./reading.module.css";

/** In a combined table, it starts with the settings of the file at `firstFile`, or else with those for all files. */
export function ReadingDialog({ firstFile, onClose }: { firstFile?: number; onClose(): void }): ReactNode {
  const table = useDescription();
  const files = useQuery("lineUp", table.files > 1 ? {} : undefined, { isLive: true, keepsLast: true }).data?.files;
  const [part, setPart] = useState(firstFile);
  const file = files?.[part ?? -1];
  const { read } = file ?? table;
  const warnings = table.warnings.filter((warning) => !file || warning.file === file.name);
  // Until the files are known, a change would go to all of them.
  const isKnown = file !== undefined || part === undefined || table.files === 1;
  const isComputing = useFile((file) => file.status === "computing");
  const progress = useFile((file) => file.progress);
  const picker = files && (
    <select
      className={classes("field", styles.filePicker)}
      aria-label="Settings of"
      value={part ?? ""}
      onChange={({ target }) => setPart(target.value === "" ? undefined : Number(target.value))}
    >
      <option value="">All files</option>
      {files.map(({ name }, at) => (
        <option key={at} value={at}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <Modal title="How it was read" status={picker} width={1180} onClose={onClose}>
      <div className={styles.reading} aria-busy={isComputing}>
        <div className={styles.readingStatus}>
          {progress ? (
            <TaskProgress progress={progress} onCancel={cancelComputing} />
          ) : (
            <p className="muted">
              {files && !file
                ? `Each file has its own settings, and these are those of ${files[0]!.name}. A change here applies to every file.`
                : "These settings were detected. A change applies at once, and the recipe keeps only your changes."}
            </p>
          )}
        </div>
        <div className={styles.settings}>
          {SETTINGS.filter(({ formats }) => isKnown && formats.includes(read.format)).map((setting) => (
            <SettingField key={setting.key} setting={setting} read={read} file={file?.name} />
          ))}
        </div>
        <MessageBar errorsOnly />
        <div className={styles.previews}>
          <SavedLines read={read} part={part} />
          <ParsedRows file={file} />
        </div>
        {warnings.length > 0 && <WarningList warnings={warnings} onNavigate={onClose} />}
      </div>
    </Modal>
  );
}
