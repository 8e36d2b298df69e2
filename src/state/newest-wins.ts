type Task = () => Promise<void>;

/**
 * Runs one task at a time, or up to `most`. Of those asked for meanwhile, only the newest runs next. A task handles
 * its own errors.
 */
export function newestWins(): (task: Task, most?: number) => void {
  let running = 0;
  let waiting: { task: Task; most: number } | undefined;
  const runNext = (): void => {
    if (!waiting || running >= waiting.most) return;
    const { task } = waiting;
    waiting = undefined;
    running++;
    void task().finally(() => {
      running--;
      runNext();
    });
  };
  return (task, most = 1) => {
    waiting = { task, most };
    runNext();
  };
}
