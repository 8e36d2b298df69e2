import { cancelled, LacunaError } from "../../core/errors.ts";
import { blobSource, type ByteSink, chunksOf } from "../../io/source.ts";
import { blobSink } from "../../io/spool.ts";
import { filesOf } from "../intake/combined-file.ts";

/** Where an export goes. Nothing appears there before `finish`. */
export interface Destination extends ByteSink {
  name: string;
  finish(): Promise<void>;
  abandon(): Promise<void>;
}

declare global {
  interface Window {
    showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
  }
}

/** Long enough for the browser to have taken hold of the data. */
const DOWNLOAD_URL_MS = 60_000;
/** A larger file cannot be copied in the few seconds for which a click may open the save dialog. */
export const LARGEST_GUARDED_BYTES = 400e6;

export const canSaveAs = (): boolean => typeof window.showSaveFilePicker === "function";

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_MS);
}

export const downloadJson = (name: string, value: object): void =>
  download(name, new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: "application/json" }));

export function downloadDestination(name: string): Destination {
  const { parts, write } = blobSink();
  return {
    name,
    write,
    async finish() {
      const whole = new Blob(parts, { type: "application/octet-stream" });
      // A browser that has run out of room for blobs says so only when one is read.
      await whole
        .slice(-1)
        .arrayBuffer()
        .catch(() => {
          throw new LacunaError(
            "no-room",
            "The browser has no room to hold this export. Use “Save as…” or the command line, which write straight to disk.",
          );
        });
      download(name, whole);
    },
    abandon: async () => void (parts.length = 0),
  };
}

async function copyOf(source: File): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunksOf(blobSource(source), 0, 2 ** 24)) parts.push(new Blob([chunk]));
  return new Blob(parts);
}

/** Chromium empties the file that is picked before the page hears of it. If that was the source, it is put back. */
async function refuseIfSource(handle: FileSystemFileHandle, source: File, copy: Blob | undefined): Promise<void> {
  if (handle.name !== source.name.split("/").at(-1)) return;
  const picked = await handle.getFile();
  const emptied = await source
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => false,
      () => true,
    );
  if (!emptied && (picked.size !== source.size || picked.lastModified !== source.lastModified)) return;
  if (emptied && copy) {
    const stream = await handle.createWritable();
    await stream.write(copy);
    await stream.close();
  }
  const outcome = !emptied
    ? ""
    : copy
      ? " Its content is as it was; open it again to go on."
      : " The browser has emptied it, and it was too large to keep a copy of.";
  throw new LacunaError(
    emptied ? "file-changed" : "same-file",
    `An export never replaces its own input: choose another name.${outcome}`,
  );
}

export async function saveAsDestination(suggestedName: string, source: File): Promise<Destination> {
  const files = filesOf(source);
  const copies = source.size <= LARGEST_GUARDED_BYTES ? await Promise.all(files.map(copyOf)) : [];
  const handle = await window.showSaveFilePicker!({ suggestedName }).catch((error: unknown) => {
    throw error instanceof DOMException && error.name === "AbortError" ? cancelled() : error;
  });
  for (const [at, file] of files.entries()) await refuseIfSource(handle, file, copies[at]);
  const stream = await handle.createWritable();
  return {
    name: handle.name,
    write: (bytes) => stream.write(bytes),
    finish: () => stream.close(),
    async abandon() {
      await stream.abort();
      // The dialog made an empty file, which is not to be taken for an export.
      if ((await handle.getFile()).size === 0) await (handle as { remove?(): Promise<void> }).remove?.();
    },
  };
}
