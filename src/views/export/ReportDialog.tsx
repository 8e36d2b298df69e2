import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isOn } from "../../core/steps/registry.ts";
import { type ReportChoice, reportedFiles, saveReport } from "../../state/export/report.ts";
import { closeDialog, getState, useStore } from "../../state/store.ts";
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
  const [ofAll, setOfAll] = useState(getState().isComparing && getState().tab === "scorecard");
  const hasSteps = useStore((state) =>
    reportedFiles(state, ofAll).some(({ history }) => history.current.request.recipe.steps?.some(isOn)),
  );
  const hasRows = useStore((state) =>
    reportedFiles(state, ofAll).some(({ result }) => !result.description.countedUnder),
  );
  const hasMetadata = useStore((state) => reportedFiles(state, ofAll).some(({ metadata }) => metadata));
  const [afterSteps, setAfterSteps] = useState(false);
  const [chosenOpenData, setOpenData] = useState<boolean | undefined>(getState().tab === "scorecard" || undefined);
  const openData = chosenOpenData ?? hasMetadata;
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
    setSaved(await saveReport({ format, ofAll, afterSteps, openData, withValues }, stop.signal));
    setRunning((current) => (current === stop ? undefined : current));
  };
  const close = (): void => {
    cancel();
    closeDialog();
  };
  return (
    <Modal title="Save a report" width={500} onClose={close}>
      <p>
        One file to send or print. Its first page has the verdict, the score and its trend, the rules that fail and the
        three largest problems. What to fix follows, with row numbers.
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
      {hasSteps && (
        <div>
          <Segments
            label="What the report describes"
            value={afterSteps}
            options={[
              [false, "As delivered"],
              [true, "After the steps"],
            ]}
            onChange={setAfterSteps}
          />
        </div>
      )}
      {hasRows && (
        <>
          <Checkbox
            label="Include examples of wrong values"
            hint="Without this, the report shows the rules but no cell values"
            checked={withValues}
            onChange={setWithValues}
          />
          <Checkbox
            label="Include the open-data metrics"
            hint="Traceability, completeness and compliance, with the metadata"
            checked={openData}
            onChange={setOpenData}
          />
        </>
      )}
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
