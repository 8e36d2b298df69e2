import type { HeldFiles } from "../cli/held-files.ts";
import { tablePaths } from "../cli/table-paths.ts";
import { LacunaError, type Warning } from "../core/errors.ts";
import type { NamedFile } from "../engine/engine.ts";
import type { ByteSource } from "../io/source.ts";
import type { Input } from "./types.ts";

/** The files of an input, in order, and what its folders held besides. A blob that has no name is called by its place. */
export async function openFiles(
  input: Input,
  held: HeldFiles,
): Promise<{ files: NamedFile<Blob | ByteSource>[]; warnings: Warning[] }> {
  const given = [input].flat();
  if (!given.every((each) => typeof each === "string" || each instanceof Blob))
    throw new LacunaError(
      "bad-option",
      "The input must be a path, a Blob or a list of those. Put bytes in `new Blob([bytes])`.",
    );
  const found = await tablePaths(given.filter((each) => typeof each === "string"));
  const warnings = found.flatMap((each) => each.warnings);
  const files: NamedFile<Blob | ByteSource>[] = [];
  try {
    for (const [at, each] of given.entries()) {
      if (typeof each !== "string")
        files.push({ name: each instanceof File ? each.name : `file ${at + 1}`, source: each });
      else for (const { name, path } of found.shift()!.files) files.push({ name, source: await held.open(path) });
    }
  } catch (error) {
    await held.close();
    throw error;
  }
  return { files, warnings };
}
