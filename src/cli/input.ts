import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Bytes, ByteSource } from "../io/source.ts";
import type { SpoolMaker } from "../io/spool.ts";
import { explained } from "./file-errors.ts";
import { HeldFiles } from "./held-files.ts";

/** Never closed: a command's sources last as long as it does. */
const files = new HeldFiles();

export const fileSpool: SpoolMaker = () => files.spool();

/** A file by its path. Standard input (`-`) and pipes cannot be sought, so they are copied first. */
export function openInput(path: string): Promise<ByteSource> {
  return explained("read", path, async () => {
    if (path !== "-" && (await stat(path)).isFile()) return files.open(path);
    const spool = await fileSpool();
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) await spool.write(chunk as Bytes);
    return spool.finish();
  });
}
