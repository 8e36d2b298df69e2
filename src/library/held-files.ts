import { randomUUID } from "node:crypto";
import { type FileHandle, open, stat, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { explained } from "../cli/file-errors.ts";
import { handleSource } from "../cli/input.ts";
import { LacunaError } from "../core/problems.ts";
import type { ByteSource } from "../io/source.ts";
import type { Spool } from "../io/spool.ts";

/** The files of one engine. Unlike the command, a library may neither keep them until exit nor listen for signals. */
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
