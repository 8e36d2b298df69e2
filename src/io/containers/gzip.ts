import { Inflate } from "pako";
import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { checkExpansion } from "../limits.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { type ByteSource, chunksOf } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";

/** One push can give a thousand times its size before anything is written out. */
export const PUSH_BYTES = 2 ** 14;
const GZIP_ONLY = { windowBits: 31, chunkSize: 2 ** 18 };

const damaged = (how: string): LacunaError =>
  new LacunaError("bad-gzip", `The gzip file is ${how}. Download or compress it again.`);

/** Not `DecompressionStream`, which in browsers refuses the joined members that log rotation and bgzip write. */
export async function gunzip(source: ByteSource, makeSpool: SpoolMaker, job: Job): Promise<ByteSource> {
  const spool = await makeSpool();
  const out = new OutputBuffer(spool);
  let [packed, unpacked] = [0, 0];
  let member: Inflate | undefined;
  for await (const chunk of chunksOf(source)) {
    for (let at = 0; at < chunk.length; at += PUSH_BYTES) {
      const piece = chunk.subarray(at, at + PUSH_BYTES);
      packed += piece.length;
      if (!member || member.ended) {
        // Tape archivers pad with zeros.
        if (piece.every((byte) => byte === 0)) continue;
        member = new Inflate(GZIP_ONLY);
        member.onData = (bytes) => {
          unpacked += bytes.length;
          out.append(bytes);
        };
      }
      if (!member.push(piece)) throw damaged(`damaged (${member.msg})`);
      checkExpansion(packed, unpacked);
      await out.flushIfFull();
      await job.checkpoint({ task: "Unpacking", done: packed / source.size });
    }
  }
  if (!member?.ended) throw damaged("cut off before its end");
  await out.close();
  return spool.finish();
}
