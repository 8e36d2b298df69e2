import { randomUUID } from "node:crypto";
import { type FileHandle, open, stat, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LacunaError } from "../core/errors.ts";
import { type Bytes, type ByteSource, fileChanged } from "../io/source.ts";
import type { Spool } from "../io/spool.ts";
import { explained } from "./file-errors.ts";

/** Not `fs.openAsBlob`: it reads in small pieces, and in Node 20 its size wraps at 4 GB. */
async function handleSource(handle: FileHandle): Promise<ByteSource> {
  const { size, mtimeMs } = await handle.stat();
  async function readInto(buffer: Bytes, start: number, end: number, position: number): Promise<Bytes> {
    while (start < end) {
      const { bytesRead } = await handle.read(buffer, start, end - start, position);
      if (bytesRead === 0) throw fileChanged();
      start += bytesRead;
      position += bytesRead;
    }
    const now = await handle.stat();
    if (now.size !== size || now.mtimeMs !== mtimeMs) throw fileChanged();
    return buffer;
  }
  return {
    size,
    read(start, end) {
      const length = Math.max(0, Math.min(end, size) - start);
      return readInto(new Uint8Array(length), 0, length, start);
    },
    reader: (position) => ({
      fill: (buffer, start, end) => readInto(buffer, start, end, (position += end - start) - (end - start)),
      close: () => Promise.resolve(),
    }),
  };
}

/** Open files and temporary copies. Node complains of a handle that it has to collect, so each is held. */
export class HeldFiles {
  private readonly handles: FileHandle[] = [];

  open(path: string): Promise<ByteSource> {
    return explained("read", path, async () => {
      if (!(await stat(path)).isFile()) throw new LacunaError("cannot-read", `Cannot read ${path}: it is not a file.`);
      return handleSource(this.hold(await open(path)));
    });
  }

  spool(): Promise<Spool> {
    const folder = tmpdir();
    return explained("write", folder, async () => {
      const path = join(folder, `lacuna-${randomUUID()}`);
      const handle = this.hold(await open(path, "wx+", 0o600));
      // Without a name it goes with its handle, however the program ends.
      await unlink(path);
      return {
        write: (bytes) => explained("write", folder, () => handle.writeFile(bytes)),
        finish: () => handleSource(handle),
      };
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.handles.splice(0).map((handle) => handle.close()));
  }

  private hold(handle: FileHandle): FileHandle {
    this.handles.push(handle);
    return handle;
  }
}
