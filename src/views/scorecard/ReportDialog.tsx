import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type ReportChoice, saveReport } from "../../state/export/documents.ts";
import { useFile } from "../../state/hooks.ts";
import { closeDialog, getState, useStore } from "../../state/store.ts";
import { shownAudit } from "../../state/timeline-view.ts";
import { MessageBar } from "../MessageBar.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Modal } from "../ui/Modal.tsx";
import { Segments } from "../ui/Segments.tsx";
import { TaskButton } from "../ui/TaskButton.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";

const STARTING = { task: "Making the report", done: 0 };

export function ReportDialog(): ReactNode {
  const count = useStore((state) => state.files.length);
  const progress = useStore(
    (state) => state.files.find(({ backgroundProgress }) => backgroundProgress)?.backgroundProgress,
  );
  const hasAudit = useFile((file) => shownAudit(file) !== undefined);
  const [ofAll, setOfAll] = useState(getState().isComparing && getState().tab === "scorecard");
  const [withValues, setWithValues] = useState(false);
  const [running, setRunning] = useState<AbortController>();
  const [saved, setSaved] = useState<string>();

  const cancel = (): void => {
    running?.abort();
    setRunning(undefined);
  };
  const save = async (format: ReportChoice["format"]): Promise<void> => {
    const stop = new AbortController();
    setSaved(undefined);
    setRunning(stop);
    setSaved(await saveReport({ format, ofAll, withValues }, stop.signal));
    setRunning((current) => (current === stop ? undefined : current));
  };
  const close = (): void => {
    cancel();
    closeDialog();
  };
  return (
    <Modal title="Save a report" width={500} onClose={close}>
      <p>
        One file to send or print: the scores, each column's gaps, and a list of what to fix with its row numbers. It
        describes the data before any step.
        {!hasAudit && <span className="muted"> To add rows over time, open the Timeline tab first.</span>}
      </p>
      {count > 1 && (
        <div>
          <Segments
            label="Data sets in the report"
            value={ofAll}
            options={[
              [false, "This data set"],
              [true, `All ${count} that are open`],
            ]}
            onChange={setOfAll}
          />
        </div>
      )}
      <Checkbox
        label="Include examples of invalid values"
        hint="Without this, the report shows the rules but no cell values"
        checked={withValues}
        onChange={setWithValues}
      />
      <MessageBar errorsOnly />
      {running && <TaskProgress progress={progress ?? STARTING} onCancel={cancel} />}
      {saved && (
        <p role="status" className="success inline">
          <CircleCheck size={15} aria-hidden /> Saved {saved}
        </p>
      )}
      <div className="actions">
        <span className="spacer" />
        <TaskButton isBlocked={running !== undefined} onClick={() => void save("json")}>
          Download JSON
        </TaskButton>
        <TaskButton isPrimary isBlocked={running !== undefined} onClick={() => void save("html")}>
          Download HTML
        </TaskButton>
      </div>
    </Modal>
  );
}
