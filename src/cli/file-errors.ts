import { LacunaError } from "../core/problems.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such folder",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
};

/** Turns a failure of the file system into a plain message. */
export async function explained<T>(verb: "read" | "write", path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof LacunaError) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new LacunaError(`cannot-${verb}`, `Cannot ${verb} ${path}: ${CAUSES[code] ?? message}.`);
  }
}
