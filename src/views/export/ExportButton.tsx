import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { cancelExport } from "../../state/export/rows.ts";
import { useIsSummary } from "../../state/hooks.ts";
import { closeDialog, setState, useStore } from "../../state/store.ts";
import { DialogBoundary } from "../ui/Modal.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ExportDialog, SummaryExportDialog } from "./ExportDialog.tsx";
import { ReportDialog } from "./ReportDialog.tsx";
import { SqlDialog } from "./SqlDialog.tsx";

export function ExportButton(): ReactNode {
  const part = useStore((state) => state.exportPart);
  const isSummary = useIsSummary();
  const progress = useStore((state) => state.exporting);
  const dialog = useStore((state) => state.dialog);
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
      {part && (
        <DialogBoundary title="Export" onClose={closeDialog}>
          {isSummary ? (
            <SummaryExportDialog onClose={closeDialog} />
          ) : (
            <ExportDialog firstPart={part} onClose={closeDialog} />
          )}
        </DialogBoundary>
      )}
      {dialog === "report" && (
        <DialogBoundary title="Save a report" onClose={closeDialog}>
          <ReportDialog />
        </DialogBoundary>
      )}
      {dialog === "sql" && (
        <DialogBoundary title="Spark SQL" onClose={closeDialog}>
          <SqlDialog />
        </DialogBoundary>
      )}
      {!part && progress && (
        <div className="floating-task">
          <TaskProgress progress={progress} onCancel={cancelExport} />
        </div>
      )}
    </>
  );
}
