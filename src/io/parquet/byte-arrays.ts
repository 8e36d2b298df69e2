import { bytesLeft, take } from "./bytes.ts";
import { ensure } from "./damage.ts";
import type { DataReader } from "./hyparquet-internals.ts";

const LENGTH_BYTES = 4;

/** Many byte strings in one buffer. An object for each would cost more than all the rest of decoding. */
export class ByteArrays {
  readonly bytes: Uint8Array;
  /** Where each starts, and then where another would. */
  readonly starts: Int32Array;
  /** The bytes between one and the next. All of them are ASCII. */
  readonly gap: number;
  readonly length: number;

  constructor(bytes: Uint8Array, starts: Int32Array, gap = 0) {
    this.bytes = bytes;
    this.starts = starts;
    this.gap = gap;
    this.length = starts.length - 1;
  }

  endOf(place: number): number {
    return this.starts[place + 1]! - this.gap;
  }

  at(place: number): Uint8Array {
    return this.bytes.subarray(this.starts[place], this.endOf(place));
  }
}

/** Reads values that each follow their length, in place. It wipes long lengths, so that a page of text is text. */
export function prefixedArrays(reader: DataReader, count: number): ByteArrays {
  const bytes = take(reader, bytesLeft(reader));
  const starts = new Int32Array(count + 1);
  const end = findStarts(bytes, starts, count);
  ensure(end >= 0, "it ends early");
  starts[count] = end + LENGTH_BYTES;
  return new ByteArrays(bytes.subarray(0, end), starts, LENGTH_BYTES);
}

/** Gives the end of the last value, or -1 if the bytes end first. */
function findStarts(bytes: Uint8Array, starts: Int32Array, count: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  for (let place = 0; place < count; place++) {
    const start = (starts[place] = end + LENGTH_BYTES);
    if (start > bytes.length) return -1;
    const length = view.getInt32(end, true);
    if (length < 0 || length > bytes.length - start) return -1;
    if (length > 127) view.setInt32(end, 0);
    end = start + length;
  }
  return end;
}

export function fixedArrays(reader: DataReader, count: number, width: number): ByteArrays {
  const starts = new Int32Array(count + 1);
  for (let place = 1; place <= count; place++) starts[place] = place * width;
  return new ByteArrays(take(reader, count * width), starts);
}

export function joinedArrays(arrays: readonly Uint8Array[]): ByteArrays {
  const starts = new Int32Array(arrays.length + 1);
  const bytes = new Uint8Array(arrays.reduce((sum, { length }) => sum + length, 0));
  arrays.forEach((array, place) => {
    bytes.set(array, starts[place]);
    starts[place + 1] = starts[place]! + array.length;
  });
  return new ByteArrays(bytes, starts);
}
