import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { checkExpansion } from "../limits.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { borrowedPieces, type Bytes, type ByteSource } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";

const GZIP_ONLY = { windowBits: 31, chunkSize: 2 ** 16 };
/** A gzip of nothing, and then one zero too many. */
const PADDED_SAMPLE = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

/** Takes unpacked bytes, with the number of packed ones that have been read so far. */
type Take = (bytes: Uint8Array, packed: number) => Promise<void>;

const damaged = (how: string): LacunaError =>
  new LacunaError("bad-gzip", `The gzip file is ${how}. Download or compress it again.`);

/** Not `pipeThrough`, with which Node queues thousands of pieces ahead of the one that is being unpacked. */
function nativeReader(pieces: Iterable<Bytes> | AsyncIterable<Bytes>): ReadableStreamDefaultReader<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const piece of pieces) await writer.write(piece);
    await writer.close();
  };
  // The reader hears of any failure.
  feed()
    .catch((error: unknown) => writer.abort(error))
    .catch(() => undefined);
  return readable.getReader();
}

/** The standard has `DecompressionStream` refuse whatever follows a member. Node 20 can drop it without a word. */
const platformIsStrict = (): Promise<boolean> =>
  nativeReader([PADDED_SAMPLE])
    .read()
    .then(
      () => false,
      () => true,
    );

/** Three times as fast as pako. Returns false, having stopped short, unless the file is exactly one sound member. */
async function unpackNatively(source: ByteSource, take: Take): Promise<boolean> {
  let packed = 0;
  async function* pieces(): AsyncGenerator<Bytes> {
    for await (const piece of borrowedPieces(source)) {
      packed += piece.length;
      yield piece.slice();
    }
  }
  const reader = nativeReader(pieces());
  try {
    for (;;) {
      const next = await reader.read().catch(() => undefined);
      if (!next || next.done) return next !== undefined;
      await take(next.value, packed);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** Reads the joined members that log rotation and bgzip write, and the zeros with which tape archivers pad them. */
async function unpackMembers(source: ByteSource, take: Take): Promise<void> {
  const { Inflate } = await import("pako");
  const unpacked: Uint8Array[] = [];
  let member: InstanceType<typeof Inflate> | undefined;
  let state = { avail_in: 0 };
  let packed = 0;
  for await (let piece of borrowedPieces(source)) {
    packed += piece.length;
    while (piece.length > 0) {
      if (!member || member.ended) {
        const start = piece.findIndex((byte) => byte !== 0);
        if (start < 0) break;
        piece = piece.subarray(start);
        member = new Inflate(GZIP_ONLY);
        member.onStart = (stream) => void (state = stream);
        member.onData = (bytes) => void unpacked.push(bytes);
      }
      if (!member.push(piece)) throw damaged(`damaged (${member.msg})`);
      piece = piece.subarray(piece.length - state.avail_in);
      for (const bytes of unpacked.splice(0)) await take(bytes, packed);
    }
    // Padding unpacks to nothing, and can be cancelled too.
    await take(new Uint8Array(), packed);
  }
  if (!member?.ended) throw damaged("cut off before its end");
}

export async function gunzip(source: ByteSource, makeSpool: SpoolMaker, job: Job): Promise<ByteSource> {
  const spool = await makeSpool();
  const out = new OutputBuffer(spool);
  let written = 0;
  /** A second reading passes over what the first has written. */
  const newReading = (): Take => {
    let unpacked = 0;
    return async (bytes, packed) => {
      unpacked += bytes.length;
      checkExpansion(packed, unpacked);
      if (unpacked > written) {
        out.append(bytes, bytes.length - (unpacked - written));
        written = unpacked;
      }
      await out.flushIfFull();
      await job.checkpoint({ task: "Unpacking", done: packed / source.size });
    };
  };
  const isWhole = (await platformIsStrict()) && (await unpackNatively(source, newReading()));
  if (!isWhole) await unpackMembers(source, newReading());
  await out.close();
  return spool.finish();
}
