import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { cancelExport } from "../../state/exporting.ts";
import { setState, useStore } from "../../state/store.ts";
import { ReportDialog } from "../scorecard/ReportDialog.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ExportDialog } from "./ExportDialog.tsx";

export function ExportButton(): ReactNode {
  const part = useStore((state) => state.exportPart);
  const progress = useStore((state) => state.exporting);
  const isReporting = useStore((state) => state.isReporting);
  return (
    <>
      <button
        type="button"
        className="button primary"
        aria-haspopup="dialog"
        onClick={() => setState({ exportPart: "kept" })}
      >
        <Download size={15} aria-hidden /> Export
      </button>
      {part && <ExportDialog firstPart={part} onClose={() => setState({ exportPart: null })} />}
      {isReporting && <ReportDialog />}
      {!part && progress && (
        <div className="floating-task">
          <TaskProgress progress={progress} onCancel={cancelExport} />
        </div>
      )}
    </>
  );
}
