import { readerOf, readVarint } from "./bytes.ts";
import { ensure } from "./damage.ts";

export const bitWidthOf = (most: number): number => 32 - Math.clz32(most);

/**
 * Decodes the run-length and bit-packed hybrid into `output`, and gives the largest value. Unlike hyparquet's, it stops
 * at the end of `output` whatever a run declares.
 */
export function readRuns(bytes: Uint8Array, width: number, output: Int32Array): number {
  ensure(width <= 32, "a bit width is out of range");
  if (width === 0) return (output.fill(0), 0);
  const reader = readerOf(bytes);
  let most = 0;
  for (let filled = 0; filled < output.length;) {
    const header = readVarint(reader);
    const isPacked = header % 2 === 1;
    const end = Math.min(output.length, filled + (isPacked ? (header - 1) * 4 : header / 2)) | 0;
    const from = reader.offset;
    reader.offset += isPacked ? Math.ceil(((end - filled) * width) / 8) : (width + 7) >> 3;
    ensure(reader.offset <= bytes.length, "it ends early");
    if (isPacked) most = Math.max(most, unpackBits(bytes, from, width, output, filled, end));
    else if (end > filled) {
      let value = 0;
      for (let at = reader.offset - 1; at >= from; at--) value = value * 256 + bytes[at]!;
      output.fill(value, filled, end);
      most = Math.max(most, value);
    }
    filled = end;
  }
  return most;
}

/** Gives the largest value, or Infinity for one that has its sign bit set. */
function unpackBits(
  bytes: Uint8Array,
  at: number,
  width: number,
  output: Int32Array,
  from: number,
  to: number,
): number {
  const mask = -1 >>> (32 - width);
  let most = 0;
  // `held` has the lowest `count` bits of the next value.
  for (let place = from, held = 0, count = 0; place < to; place++) {
    let value = held;
    if (count >= width) held >>>= width;
    else {
      let byte = 0;
      for (; count < width; count += 8) value |= (byte = bytes[at++]!) << count;
      held = byte >>> (8 - count + width);
    }
    count -= width;
    value &= mask;
    if (value < 0) return Infinity;
    output[place] = value;
    if (value > most) most = value;
  }
  return most;
}
