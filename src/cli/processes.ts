import { createHash, randomUUID } from "node:crypto";
import { hostname } from "node:os";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 12);

/** A unique name for a file, from which other runs can tell who made it. */
export const ownedName = (): string => `${HOST}_${process.pid}_${randomUUID()}`;

/** The process behind an `ownedName`, if it is of this machine. */
export function ownerOf(name: string): number | undefined {
  const [host, pid] = name.split("_");
  return host === HOST ? Number(pid) : undefined;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
