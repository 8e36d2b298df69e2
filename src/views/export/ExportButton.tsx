import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cancelExport } from "../../state/exporting.ts";
import { useStore } from "../../state/store.ts";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { ExportDialog } from "./ExportDialog.tsx";

export function ExportButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const progress = useStore((state) => state.exporting);
  return (
    <>
      <button type="button" className="button primary" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Download size={15} aria-hidden /> Export
      </button>
      {isOpen && <ExportDialog onClose={() => setOpen(false)} />}
      {!isOpen && progress && (
        <div className="floating-task">
          <TaskProgress progress={progress} onCancel={cancelExport} />
        </div>
      )}
    </>
  );
}
