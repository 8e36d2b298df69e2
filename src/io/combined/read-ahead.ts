import type { ByteReader, Bytes, ByteSource } from "../source.ts";

/** A file up to this size is fetched in one read. For a larger one, a few more reads hardly matter. */
export const SMALL_FILE_BYTES = 2 ** 21;
const FILES_AHEAD = 4;

/** Opening a file takes a dozen small reads, and a browser is slow to answer each. This answers them from memory. */
export class HoldingSource implements ByteSource {
  readonly size: number;
  private readonly source: ByteSource;
  private held: Bytes | undefined;

  constructor(source: ByteSource) {
    this.source = source;
    this.size = source.size;
  }

  /** Reads a small file into `buffer`, and gives the view that replaces it. */
  async hold(buffer: Bytes): Promise<Bytes> {
    if (this.size > buffer.length) return buffer;
    const reader = this.source.reader(0, this.size);
    const filled = await reader.fill(buffer, 0, this.size).finally(() => reader.close());
    this.held = filled.subarray(0, this.size);
    return filled;
  }

  release(): void {
    this.held = undefined;
  }

  async read(start: number, end: number): Promise<Bytes> {
    return this.held?.slice(start, end) ?? this.source.read(start, end);
  }

  reader(position: number, last: number): ByteReader {
    let reader: ByteReader | undefined;
    return {
      fill: async (buffer, start, end) => {
        // Another request's pass may outlast the hold.
        if (reader || !this.held) return (reader ??= this.source.reader(position, last)).fill(buffer, start, end);
        buffer.set(this.held.subarray(position, (position += end - start)), start);
        return buffer;
      },
      close: async () => reader?.close(),
    };
  }
}

/** Yields each file while it is held, and fetches the next few meanwhile. */
export async function* readAhead<T extends { source: HoldingSource }>(files: readonly T[]): AsyncGenerator<T> {
  const largest = files.reduce(
    (most, { source: { size } }) => (size > SMALL_FILE_BYTES ? most : Math.max(most, size)),
    0,
  );
  const spare: Bytes[] = [];
  const holds: Promise<Bytes | undefined>[] = [];
  let done = 0;
  try {
    for (const file of files) {
      while (holds.length < Math.min(files.length, done + FILES_AHEAD)) {
        const hold = files[holds.length]!.source.hold(spare.pop() ?? new Uint8Array(largest));
        // A read that fails will fail again in its turn, where the file is named.
        holds.push(hold.catch(() => undefined));
      }
      const buffer = await holds[done];
      yield file;
      file.source.release();
      if (buffer) spare.push(buffer);
      done++;
    }
  } finally {
    for (let at = done; at < holds.length; at++) void holds[at]!.then(() => files[at]!.source.release());
  }
}
