import { createReadStream } from "node:fs";
import { type FileHandle, mkdtemp, open, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Bytes, type ByteSource, fileChanged } from "../io/source.ts";
import type { SpoolMaker } from "../io/spool.ts";
import { explained } from "./file-errors.ts";
import { removeOnExit } from "./scratch.ts";

/** Sources last as long as the program. Node complains of a handle that it has to collect. */
const openHandles: FileHandle[] = [];

function lastingSource(handle: FileHandle): Promise<ByteSource> {
  openHandles.push(handle);
  return handleSource(handle);
}

/** Not `fs.openAsBlob`: it reads in small pieces, and in Node 20 its size wraps at 4 GB. */
export async function handleSource(handle: FileHandle): Promise<ByteSource> {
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

export const fileSpool: SpoolMaker = () =>
  explained("write", tmpdir(), async () => {
    const folder = await mkdtemp(join(tmpdir(), "lacuna-"));
    removeOnExit(folder);
    const handle = await open(join(folder, "spool"), "w+");
    return {
      write: (bytes) => explained("write", folder, () => handle.writeFile(bytes)),
      finish: () => lastingSource(handle),
    };
  });

/** A file by its path. Standard input (`-`) and pipes cannot be sought, so they are copied first. */
export function openInput(path: string): Promise<ByteSource> {
  return explained("read", path, async () => {
    if (path !== "-" && (await stat(path)).isFile()) return lastingSource(await open(path));
    const spool = await fileSpool();
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) await spool.write(chunk as Bytes);
    return spool.finish();
  });
}
