import { rmSync } from "node:fs";
import { constants } from "node:os";

const tasks = new Set<() => void>();
let isListening = false;

/** The latest first, so that a program is stopped before the folder that it writes to is removed. */
function runAll(): void {
  for (const task of [...tasks].toReversed()) task();
}

/** Runs `task` when the program ends, also when it is interrupted. Returns a function that calls it off. */
export function beforeExit(task: () => void): () => void {
  if (!isListening) {
    isListening = true;
    process.once("exit", runAll);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.once(signal, () => {
        runAll();
        // Windows has no signals to end by, and `kill` would give status 1, which means that the data failed a gate.
        if (process.platform === "win32") process.exit(128 + constants.signals[signal]);
        process.kill(process.pid, signal);
      });
    }
  }
  tasks.add(task);
  return () => void tasks.delete(task);
}

export const removeOnExit = (path: string): void =>
  void beforeExit(() => rmSync(path, { force: true, recursive: true, maxRetries: 5 }));
