import { LacunaError } from "../core/errors.ts";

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

type Verb = "read" | "write";

/** A failure of the file system as a plain message. */
export const fileError = (verb: Verb, path: string, { code = "", message }: NodeJS.ErrnoException): LacunaError =>
  new LacunaError(`cannot-${verb}`, `Cannot ${verb} ${path}: ${CAUSES[code] ?? message}.`);

export async function explained<T>(verb: Verb, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof LacunaError ? error : fileError(verb, path, error as NodeJS.ErrnoException);
  }
}
