import type { ByteReader, Bytes, ByteSource } from "../source.ts";

/** A file up to this size is fetched in one read. In a larger one, the cost of a few more reads is lost. */
const MOST_WHOLE_BYTES = 2 ** 21;
/** What judging a layout looks at. */
const [HEAD_BYTES, TAIL_BYTES] = [2 ** 17 + 2 ** 12, 2 ** 14];
const FILES_AHEAD = 4;

interface Piece {
  start: number;
  bytes: Bytes;
}

/** Opening a file takes a dozen small reads, and a browser is slow to answer each. This answers them from one or two. */
export class HoldingSource implements ByteSource {
  readonly size: number;
  private readonly source: ByteSource;
  private pieces: Piece[] = [];

  constructor(source: ByteSource) {
    this.source = source;
    this.size = source.size;
  }

  async hold(part: "ends" | "all"): Promise<void> {
    const { size, source } = this;
    const isWhole = size <= (part === "all" ? MOST_WHOLE_BYTES : HEAD_BYTES + TAIL_BYTES);
    const ranges = isWhole ? [[0, size] as const] : [[0, HEAD_BYTES] as const, [size - TAIL_BYTES, size] as const];
    this.pieces = await Promise.all(
      ranges.map(async ([start, end]) => ({ start, bytes: await source.read(start, end) })),
    );
  }

  release(): void {
    this.pieces = [];
  }

  async read(start: number, end: number): Promise<Bytes> {
    return this.held(start, Math.min(end, this.size))?.slice() ?? this.source.read(start, end);
  }

  reader(position: number, last: number): ByteReader {
    let reader: ByteReader | undefined;
    return {
      fill: async (buffer, start, end) => {
        const held = reader ? undefined : this.held(position, position + end - start);
        if (!held) return (reader ??= this.source.reader(position, last)).fill(buffer, start, end);
        buffer.set(held, start);
        position += held.length;
        return buffer;
      },
      close: async () => reader?.close(),
    };
  }

  private held(from: number, to: number): Bytes | undefined {
    const piece = this.pieces.find(({ start, bytes }) => start <= from && to <= start + bytes.length);
    return piece?.bytes.subarray(from - piece.start, to - piece.start);
  }
}

/** Yields each file while it is held, and fetches the next few meanwhile. */
export async function* readAhead<T extends { source: HoldingSource }>(
  files: readonly T[],
  part: "ends" | "all",
): AsyncGenerator<T> {
  const holds: Promise<void>[] = [];
  try {
    for (const [at, file] of files.entries()) {
      // A read that fails will fail again in its turn, where the file is named.
      while (holds.length < Math.min(files.length, at + FILES_AHEAD))
        holds.push(files[holds.length]!.source.hold(part).catch(() => undefined));
      await holds[at];
      yield file;
      file.source.release();
    }
  } finally {
    holds.forEach((hold, at) => void hold.then(() => files[at]!.source.release()));
  }
}
