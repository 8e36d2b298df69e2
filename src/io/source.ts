import { LacunaError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Reads forward through a source. */
export interface ByteReader {
  /**
   * Fills `buffer` from `start` to `end`, which must not pass the end of the source. A browser takes the buffer
   * away and hands back a new view of the same memory, so use the one that is returned.
   */
  fill(buffer: Bytes, start: number, end: number): Promise<Bytes>;
  close(): Promise<void>;
}

/** Seekable bytes: a file, a blob or a spool. */
export interface ByteSource {
  readonly size: number;
  /** Stops at the end of the source. */
  read(start: number, end: number): Promise<Bytes>;
  reader(start: number, end: number): ByteReader;
}

/** Takes output piece by piece, and may keep each piece. */
export interface ByteSink {
  /** Set when `write` has copied its bytes by the time it returns, so that the caller can use their memory again. */
  readonly copies?: boolean;
  write(bytes: Bytes): Promise<void>;
}

export function fileChanged(file?: string): LacunaError {
  const message = `${file ?? "The file"} was changed, moved or deleted after it was opened. Open it again to go on.`;
  return Object.assign(new LacunaError("file-changed", message), { file });
}

/** Says which file has changed, where the source itself does not know its name. */
export function namedSource(source: ByteSource, name: string): ByteSource {
  const named = (error: unknown): never => {
    throw error instanceof LacunaError && error.code === "file-changed" ? fileChanged(name) : error;
  };
  return {
    size: source.size,
    read: (start, end) => source.read(start, end).catch(named),
    reader(first, last) {
      const reader = source.reader(first, last);
      return { fill: (...range) => reader.fill(...range).catch(named), close: () => reader.close() };
    },
  };
}

/** A browser says little about why a `File` cannot be read, and a change on disk is the usual cause. */
async function unlessChanged<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch {
    throw fileChanged();
  }
}

/** A reader for sources that can only be read by range. */
export function rangeReader(source: Pick<ByteSource, "read">, position: number): ByteReader {
  return {
    async fill(buffer, start, end) {
      buffer.set(await source.read(position, position + end - start), start);
      position += end - start;
      return buffer;
    },
    close: () => Promise.resolve(),
  };
}

/** Fills `buffer` from `start` to `end` with the bytes at `position`. */
export type Fill = (buffer: Bytes, start: number, end: number, position: number) => Promise<void>;

export function filledSource(size: number, fill: Fill): ByteSource {
  return {
    size,
    async read(start, end) {
      const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
      await fill(bytes, 0, bytes.length, start);
      return bytes;
    },
    reader: (position) => ({
      async fill(buffer, start, end) {
        await fill(buffer, start, end, (position += end - start) - (end - start));
        return buffer;
      },
      close: () => Promise.resolve(),
    }),
  };
}

/** Chromium collects a reader that only its own pending read refers to, and that read then never ends. */
const openReaders = new Set<ReadableStreamBYOBReader>();

/** Reading into one reused buffer is more than twice as fast as slicing. Null where a browser cannot. */
function reusingReader(blob: Blob): ByteReader | null {
  let reader: ReadableStreamBYOBReader;
  try {
    reader = blob.stream().getReader({ mode: "byob" });
  } catch {
    return null;
  }
  openReaders.add(reader);
  return {
    async fill(buffer, start, end) {
      while (start < end) {
        const { value } = await unlessChanged(reader.read(buffer.subarray(start, end)));
        if (!value?.length) throw fileChanged();
        start += value.length;
        buffer = new Uint8Array(value.buffer);
      }
      return buffer;
    },
    close: () =>
      reader
        .cancel()
        .catch(() => undefined)
        .then(() => void openReaders.delete(reader)),
  };
}

export function blobSource(blob: Blob): ByteSource {
  const size = blob.size;
  // Each slice is a call to the browser's main process.
  const sliced = (start: number, end: number): Blob => (start === 0 && end >= size ? blob : blob.slice(start, end));
  const source: ByteSource = {
    size,
    async read(start, end) {
      const bytes = new Uint8Array(await unlessChanged(sliced(start, end).arrayBuffer()));
      if (bytes.length < Math.min(end, size) - start) throw fileChanged();
      return bytes;
    },
    reader: (start, end) => reusingReader(sliced(start, end)) ?? rangeReader(source, start),
  };
  return source;
}

const CHUNK_BYTES = 2 ** 20;
/** A piece this short stays in the processor's cache, and unpacks to 64 MB at most. */
const PIECE_BYTES = 2 ** 16;

/** The bytes from `start` on, in pieces that the caller may keep. */
export async function* chunksOf(source: ByteSource, start = 0, chunkBytes = CHUNK_BYTES): AsyncGenerator<Bytes> {
  for (let at = start; at < source.size; at += chunkBytes) yield await source.read(at, at + chunkBytes);
}

/** A range in short pieces, each valid until the next is asked for. It takes less than half the time of `chunksOf`. */
export async function* borrowedPieces(source: ByteSource, start = 0, end = source.size): AsyncGenerator<Bytes> {
  if (start >= end) return;
  const reader = source.reader(start, end);
  let buffer = new Uint8Array(Math.min(CHUNK_BYTES, end - start));
  try {
    for (let offset = start; offset < end; offset += CHUNK_BYTES) {
      const length = Math.min(CHUNK_BYTES, end - offset);
      buffer = await reader.fill(buffer, 0, length);
      for (let at = 0; at < length; at += PIECE_BYTES) yield buffer.subarray(at, Math.min(at + PIECE_BYTES, length));
    }
  } finally {
    await reader.close();
  }
}

/** A stream that takes an item only when it is read, and hands on what `bytesOf` makes of it. */
export function streamOf<Item>(items: AsyncGenerator<Item>, bytesOf: (item: Item) => Bytes): ReadableStream<Bytes> {
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await items.next();
        if (next.done) controller.close();
        else controller.enqueue(bytesOf(next.value));
      },
      cancel: async () => void (await items.return(undefined)),
    },
    { highWaterMark: 0 },
  );
}

export const startsWith = (bytes: Uint8Array, prefix: ArrayLike<number>, at = 0): boolean => {
  for (let offset = 0; offset < prefix.length; offset++) if (bytes[at + offset] !== prefix[offset]) return false;
  return true;
};

/** Writes a source out unchanged. */
export async function copyWhole(source: ByteSource, sink: ByteSink, job: Job): Promise<void> {
  let done = 0;
  for await (const chunk of chunksOf(source, 0, 4 * CHUNK_BYTES)) {
    done += chunk.length;
    await sink.write(chunk);
    await job.checkpoint({ task: "Writing", done: done / source.size });
  }
}
