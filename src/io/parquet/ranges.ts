import type { ByteSource } from "../source.ts";

export interface ByteRange {
  start: number;
  end: number;
}

export type ReadRange = (range: ByteRange) => Promise<Uint8Array>;

/** A read costs more than this many bytes that nobody asked for. */
const JOIN_BYTES = 2 ** 16;
const MOST_JOINED_BYTES = 16 * 2 ** 20;

/** Starts to read these ranges, with near ones in one read. Any other range is read when it is asked for. */
export function readAhead(source: ByteSource, ranges: readonly ByteRange[]): ReadRange {
  const joined: ByteRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start - last.end < JOIN_BYTES && end - last.start <= MOST_JOINED_BYTES)
      last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  const reads = joined.map((range) => ({ ...range, bytes: source.read(range.start, range.end) }));
  // A failure is reported to whoever asks for those bytes, and after a cancel nobody does.
  for (const { bytes } of reads) bytes.catch(() => undefined);
  return async ({ start, end }) => {
    const read = reads.find((each) => each.start <= start && end <= each.end);
    return read ? (await read.bytes).subarray(start - read.start, end - read.start) : source.read(start, end);
  };
}
