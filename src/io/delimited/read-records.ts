import { LacunaError } from "../../core/errors.ts";
import { MOST_RECORD_BYTES } from "../limits.ts";
import type { Bytes, ByteSource } from "../source.ts";
import type { CellTypes } from "../spooled/cell-types.ts";
import type { Codec } from "../text/codec.ts";
import type { TextPosition } from "../text/lines.ts";
import type { Dialect } from "./dialect.ts";
import type { Records } from "./records.ts";
import { PADDING_BYTES, Scanner, WITHOUT_QUOTES } from "./scanner.ts";

const CHUNK_BYTES = 2 ** 20;

/** A stretch of delimited text that starts and ends between records. */
export interface RecordRange {
  source: ByteSource;
  codec: Codec;
  dialect: Dialect;
  from: TextPosition;
  end: number;
  /** A scan that went further found `end`, and has judged every quote before it. */
  excerpt?: boolean;
  /** Set for spooled cells, where line 1 is row 0. */
  types?: CellTypes;
}

const recordTooLong = (line: number): LacunaError =>
  new LacunaError(
    "record-too-long",
    `The record on line ${line} is longer than ${MOST_RECORD_BYTES / 2 ** 20} MB, the most that one can be. ` +
      "A quote that opens there may never close.",
    WITHOUT_QUOTES,
  );

/** Every record of a range, in runs. A run is valid until the next is asked for. */
export async function* readRecords(range: RecordRange, chunkBytes = CHUNK_BYTES): AsyncGenerator<Records> {
  const { source, codec, dialect, from, end } = range;
  if (from.offset >= end) return;
  const scanner = new Scanner(dialect, codec, from.line, end - from.offset, range.excerpt);
  scanner.records.types = range.types;
  const reader = source.reader(from.offset, end);
  let capacity = Math.min(chunkBytes, end - from.offset);
  let buffer: Bytes = new Uint8Array(capacity + PADDING_BYTES);
  let offset = from.offset;
  let carried = 0;
  try {
    while (offset < end) {
      const filled = Math.min(capacity, end - offset);
      buffer = await reader.fill(buffer, carried, filled);
      scanner.records.offset = offset;
      let used = 0;
      for (;;) {
        const next = scanner.scan(buffer, used, filled, offset + filled === end);
        if (next === used) break;
        used = next;
        yield scanner.records;
      }
      offset += used;
      carried = filled - used;
      if (used > 0) buffer.copyWithin(0, used, filled);
      else {
        if (capacity >= MOST_RECORD_BYTES) throw recordTooLong(scanner.line);
        capacity = Math.min(2 * capacity, MOST_RECORD_BYTES);
        const larger = new Uint8Array(capacity + PADDING_BYTES);
        larger.set(buffer);
        buffer = larger;
      }
    }
  } finally {
    await reader.close();
  }
}
