import type { ReactNode } from "react";
import styles from "./progress-bar.module.css";

export function ProgressBar({ label, done }: { label: string; done: number }): ReactNode {
  return (
    <div className={styles.progress} role="progressbar" aria-label={label} aria-valuenow={Math.floor(done * 100)}>
      <div style={{ scale: `${done} 1` }} />
    </div>
  );
}
