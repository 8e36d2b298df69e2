import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { type FileHandle, open, stat, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { LacunaError } from "../core/errors.ts";
import { firstWhere } from "../core/search.ts";
import { type ByteSource, fileChanged, type Fill, filledSource } from "../io/source.ts";
import type { Spool } from "../io/spool.ts";
import { explained } from "./file-errors.ts";

/** A table may have more files than a process may have open. Those past this many are opened for each read. */
const MOST_HELD = 32;

// Not `fs.openAsBlob`: it reads in small pieces, and in Node 20 its size wraps at 4 GB.
async function fillFrom(handle: FileHandle, ...[buffer, start, end, position]: Parameters<Fill>): Promise<void> {
  while (start < end) {
    const { bytesRead } = await handle.read(buffer, start, end - start, position);
    if (bytesRead === 0) throw fileChanged();
    start += bytesRead;
    position += bytesRead;
  }
}

async function fillUnchanged(handle: FileHandle, { size, mtimeMs }: Stats, ...range: Parameters<Fill>): Promise<void> {
  await fillFrom(handle, ...range);
  const now = await handle.stat();
  if (now.size !== size || now.mtimeMs !== mtimeMs) throw fileChanged();
}

/** One temporary file for all copies. Each write takes the next stretch of it. */
interface SpoolFile {
  handle: FileHandle;
  size: number;
}

function spoolIn(file: SpoolFile): Spool {
  /** Where each stretch ends in the copy, and how much further on it lies in the file. */
  const stretches: { end: number; shift: number }[] = [];
  let size = 0;
  const fill: Fill = async (buffer, start, end, position) => {
    for (let at = firstWhere(stretches.length, (each) => stretches[each]!.end > position); start < end; at++) {
      const length = Math.min(end - start, stretches[at]!.end - position);
      await fillFrom(file.handle, buffer, start, (start += length), position + stretches[at]!.shift);
      position += length;
    }
  };
  return {
    write(bytes) {
      const [position, shift] = [file.size, file.size - size];
      file.size += bytes.length;
      size += bytes.length;
      if (stretches.at(-1)?.shift === shift) stretches.pop();
      stretches.push({ end: size, shift });
      return explained("write", tmpdir(), async () => {
        for (let done = 0; done < bytes.length;)
          done += (await file.handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      });
    },
    finish: async () => filledSource(size, fill),
  };
}

/** Open files and temporary copies. Node complains of a handle that it has to collect, so each is held. */
export class HeldFiles {
  private readonly handles: FileHandle[] = [];
  private spoolFile: Promise<SpoolFile> | undefined;

  open(path: string): Promise<ByteSource> {
    return explained("read", path, async () => {
      if (!(await stat(path)).isFile()) throw new LacunaError("cannot-read", `Cannot read ${path}: it is not a file.`);
      const handle = await open(path);
      const stats = await handle.stat();
      if (this.handles.length < MOST_HELD) {
        this.handles.push(handle);
        return filledSource(stats.size, (...range) => fillUnchanged(handle, stats, ...range));
      }
      await handle.close();
      const absolute = resolve(path);
      // Reads take turns, since a window of rows may ask for hundreds at once.
      let last: Promise<unknown> = Promise.resolve();
      return filledSource(stats.size, (...range) => {
        const filled = last.then(async () => {
          const reopened = await explained("read", path, () => open(absolute));
          await fillUnchanged(reopened, stats, ...range).finally(() => reopened.close());
        });
        last = filled.catch(() => undefined);
        return filled;
      });
    });
  }

  async spool(): Promise<Spool> {
    const folder = tmpdir();
    this.spoolFile ??= explained("write", folder, async () => {
      const path = join(folder, `lacuna-${randomUUID()}`);
      const handle = await open(path, "wx+", 0o600);
      this.handles.push(handle);
      // Without a name it goes with its handle, however the program ends.
      await unlink(path);
      return { handle, size: 0 };
    });
    return spoolIn(await this.spoolFile);
  }

  async close(): Promise<void> {
    this.spoolFile = undefined;
    await Promise.all(this.handles.splice(0).map((handle) => handle.close()));
  }
}
