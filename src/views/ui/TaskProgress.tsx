import type { ReactNode } from "react";
import type { Progress } from "../../core/job.ts";
import { ProgressBar } from "./ProgressBar.tsx";

export function TaskProgress({
  progress: { task, done },
  onCancel,
}: {
  progress: Progress;
  onCancel(): void;
}): ReactNode {
  return (
    <div className="inline">
      <span>{task}</span>
      <div className="spacer">
        <ProgressBar label={task} done={done} />
      </div>
      <button type="button" className="button small" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
