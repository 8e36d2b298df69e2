import type { ReactNode } from "react";

export function ProgressBar({ label, done }: { label: string; done: number }): ReactNode {
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={Math.floor(done * 100)}>
      <div style={{ scale: `${done} 1` }} />
    </div>
  );
}
