import { rmSync } from "node:fs";

const paths = new Set<string>();

function removeAll(): void {
  for (const path of paths) rmSync(path, { force: true, recursive: true });
}

/** Removes a temporary file or folder when the program ends, also when it is interrupted. */
export function removeOnExit(path: string): void {
  if (paths.size === 0) {
    process.once("exit", removeAll);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.once(signal, () => {
        removeAll();
        process.kill(process.pid, signal);
      });
    }
  }
  paths.add(path);
}
