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

function causeOf(path: string, { code = "", syscall, message }: NodeJS.ErrnoException, platform: string): string {
  const isInUse = code === "EBUSY" || (platform === "win32" && syscall === "rename" && code === "EPERM");
  if (isInUse) return "another program seems to have it open. Close it there, and try again";
  // No shell on Windows expands a pattern, and none elsewhere does if it is quoted or matches nothing.
  if (code === "ENOENT" && path.includes("*"))
    return `${CAUSES[code]}. To read several files, name each, or their folder`;
  return CAUSES[code] ?? message;
}

/** A failure of the file system as a plain message. */
export const fileError = (
  verb: Verb,
  path: string,
  error: NodeJS.ErrnoException,
  platform = process.platform,
): LacunaError => new LacunaError(`cannot-${verb}`, `Cannot ${verb} ${path}: ${causeOf(path, error, platform)}.`);

export async function explained<T>(verb: Verb, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof LacunaError ? error : fileError(verb, path, error as NodeJS.ErrnoException);
  }
}
