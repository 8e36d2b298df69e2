import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { describeReading } from "../../core/read-wording.ts";
import { plural } from "../../core/wording.ts";
import { useDescription } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { DialogBoundary } from "../ui/Modal.tsx";
import { ReadingDialog } from "./ReadingDialog.tsx";
import styles from "./reading.module.css";

export function ReadingButton(): ReactNode {
  const { read, files, warnings, countedUnder } = useDescription();
  const [isOpen, setOpen] = useState(false);
  if (countedUnder) return <span className="count-badge">Summary</span>;
  return (
    <>
      <button
        type="button"
        className={classes("button quiet", styles.readingButton)}
        title="How it was read"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <SlidersHorizontal size={14} aria-hidden />
        <span className="visually-hidden">How it was read:</span>
        <span className="clipped">{files > 1 ? plural(files, "file") : describeReading(read).join(" · ")}</span>
        {warnings.length > 0 && <span className="count-badge warning">{plural(warnings.length, "warning")}</span>}
      </button>
      {isOpen && (
        <DialogBoundary title="How it was read" onClose={() => setOpen(false)}>
          <ReadingDialog onClose={() => setOpen(false)} />
        </DialogBoundary>
      )}
    </>
  );
}
