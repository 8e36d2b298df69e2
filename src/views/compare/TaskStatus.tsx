import type { ReactNode } from "react";
import type { Task } from "../../state/compare/use-task.ts";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import styles from "./compare.module.css";

interface Props {
  task: Omit<Task<unknown>, "data" | "last">;
  name: string;
  /** Shows nothing for work that is over before it reports any progress. */
  isQuiet?: boolean;
}

export function TaskStatus({ task, name, isQuiet }: Props): ReactNode {
  if (task.error !== undefined)
    return (
      <p className={styles.error} role="alert">
        {task.error}
      </p>
    );
  if (task.isCancelled)
    return (
      <p className="muted" role="status">
        {name} was cancelled.{" "}
        <button type="button" className="link" onClick={task.restart}>
          Start again
        </button>
      </p>
    );
  if (!task.isBusy || (isQuiet && !task.progress)) return null;
  return (
    <div className={styles.progress}>
      <TaskProgress progress={task.progress ?? { task: name, done: 0 }} onCancel={task.cancel} />
    </div>
  );
}
