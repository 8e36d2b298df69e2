import { isSkippedName, isSkippedPath, refuseLoggedTable } from "../../core/combine/paths.ts";
import { cancelled, LacunaError } from "../../core/errors.ts";
import { formatCount } from "../../core/wording.ts";
import type { Part } from "./combined-file.ts";

/** More than this is a folder dropped by mistake, such as a home folder. */
const MOST_FILES = 10_000;

/** What was dropped or picked. `folder` is set when that was one folder, and the paths then start inside it. */
export interface Selection {
  parts: Part[];
  folder?: string | undefined;
}

interface Found {
  /** From the dropped item down. */
  path: string;
  /** A skipped folder has none, and is not entered. */
  file?: File;
}

const tooMany = (): LacunaError =>
  new LacunaError("too-many-files", `It holds more than ${formatCount(MOST_FILES)} files. Choose a folder inside it.`);

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry[]> {
  const reader = folder.createReader();
  // Each call gives at most a hundred.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    yield entries;
  }
}

const insideOf = (path: string): string => path.slice(path.indexOf("/") + 1);

function selectionOf(found: readonly Found[], roots: readonly string[], folder: string | undefined): Selection {
  const paths = found.map(({ path }) => path);
  for (const root of roots)
    refuseLoggedTable(
      folder ?? root,
      paths.filter((path) => `${path}/`.startsWith(`${root}/`)),
    );
  const parts = found.flatMap(({ path, file }) =>
    !file || (path.includes("/") && isSkippedPath(insideOf(path)))
      ? []
      : { name: folder === undefined ? path : insideOf(path), source: file },
  );
  if (parts.length > MOST_FILES) throw tooMany();
  if (parts.length === 0)
    throw new LacunaError("no-files", "It holds no file to read. Names that start with _ or . are skipped.");
  return { parts, folder };
}

/** The files of the browser's folder chooser. */
export function pickedFolder(files: readonly File[]): Selection {
  const found = files.map((file) => ({ path: file.webkitRelativePath, file }));
  const folder = found[0]?.path.split("/")[0] ?? "";
  return selectionOf(found, [folder], folder);
}

/** Walks dropped folders, among which there may be files. */
export async function droppedFolders(roots: readonly FileSystemEntry[], signal: AbortSignal): Promise<Selection> {
  const found: Found[] = [];
  async function visit(entry: FileSystemEntry, path: string): Promise<void> {
    if (signal.aborted) throw cancelled();
    if (found.length > MOST_FILES) throw tooMany();
    if (isSkippedName(entry.name) && (roots.length > 1 || entry !== roots[0])) return void found.push({ path });
    try {
      if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        return void found.push({ path, file });
      }
      for await (const entries of entriesOf(entry as FileSystemDirectoryEntry))
        await Promise.all(entries.map((each) => visit(each, `${path}/${each.name}`)));
    } catch (error) {
      throw error instanceof LacunaError ? error : new LacunaError("unreadable", `The browser cannot read ${path}.`);
    }
  }
  for (const root of roots) await visit(root, root.name);
  const names = roots.map(({ name }) => name);
  return selectionOf(found, names, names.length === 1 ? names[0] : undefined);
}
