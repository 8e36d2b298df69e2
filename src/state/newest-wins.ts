/** Runs one task at a time. Of those asked for meanwhile, only the newest runs next. A task handles its own errors. */
export function newestWins(): (task: () => Promise<void>) => void {
  let running = false;
  let waiting: (() => Promise<void>) | undefined;
  const runNext = (): void => {
    const task = waiting;
    waiting = undefined;
    running = task !== undefined;
    void task?.().finally(runNext);
  };
  return (task) => {
    waiting = task;
    if (!running) runNext();
  };
}
