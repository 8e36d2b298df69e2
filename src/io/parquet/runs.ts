// The hybrid of run lengths and packed bits in which Parquet stores levels and dictionary indexes. Unlike hyparquet's
// reader, these stop after the wanted number of values, whatever a run declares.
import { readerOf, readVarint } from "./bytes.ts";
import { ensure } from "./damage.ts";
import type { DataReader } from "./hyparquet-internals.ts";
import { IntList } from "./int-list.ts";

export type Numbers = Uint16Array | Uint32Array;

export const bitWidthOf = (most: number): number => 32 - Math.clz32(most);

/** Steps from run to run. */
class Runs {
  /** The run has the values from `start` to `end`. */
  start = 0;
  end = 0;
  /** Where its packed bits start, or -1 if it repeats `value`. */
  packedAt = -1;
  value = 0;

  private readonly reader: DataReader;
  private readonly bytes: Uint8Array;
  private readonly width: number;
  private readonly count: number;

  constructor(bytes: Uint8Array, width: number, count: number) {
    ensure(width <= 32, "a bit width is out of range");
    this.reader = readerOf(bytes);
    this.bytes = bytes;
    this.width = width;
    this.count = count;
  }

  next(): boolean {
    const { reader, bytes, width, count } = this;
    const start = (this.start = this.end);
    if (start === count) return false;
    const header = width === 0 ? 2 * count : readVarint(reader);
    const half = Math.floor(header / 2);
    const isPacked = header !== 2 * half;
    const from = reader.offset;
    this.end = Math.min(count, start + (isPacked ? 8 * half : half));
    reader.offset += isPacked ? Math.ceil(((this.end - start) * width) / 8) : (width + 7) >> 3;
    ensure(reader.offset <= bytes.length, "it ends early");
    this.packedAt = isPacked ? from : -1;
    let value = 0;
    if (!isPacked && half > 0) for (let at = reader.offset - 1; at >= from; at--) value = value * 256 + bytes[at]!;
    this.value = value;
    return true;
  }
}

/** Gives the largest value. */
function unpackBits(bytes: Uint8Array, { packedAt, start, end }: Runs, width: number, output: Numbers): number {
  const mask = -1 >>> (32 - width);
  let most = 0;
  for (let place = start, at = packedAt, shift = 0; place < end; place++) {
    let bits = bytes[at]! >>> shift;
    for (let got = 8 - shift, next = at + 1; got < width; got += 8) bits |= bytes[next++]! << got;
    const value = (bits & mask) >>> 0;
    output[place] = value;
    if (value > most) most = value;
    at += (shift + width) >> 3;
    shift = (shift + width) & 7;
  }
  return most;
}

/** As `unpackBits`, with one load for each value. It needs three bytes after the run, and a width of at most 24. */
function unpackWords(view: DataView, { packedAt, start, end }: Runs, width: number, output: Numbers): number {
  const mask = (1 << width) - 1;
  let most = 0;
  for (let place = start, bit = 0; place < end; place++, bit += width) {
    const value = (view.getInt32(packedAt + (bit >> 3), true) >> (bit & 7)) & mask;
    output[place] = value;
    if (value > most) most = value;
  }
  return most;
}

/** Reads `count` values, and refuses them with `fault` if one is larger than `limit`. */
export function readRuns(bytes: Uint8Array, width: number, count: number, limit: number, fault: string): Numbers {
  const output = limit < 2 ** 16 ? new Uint16Array(count) : new Uint32Array(count);
  const { view } = readerOf(bytes);
  for (const runs = new Runs(bytes, width, count); runs.next();) {
    const { start, end, packedAt } = runs;
    const bits = (end - start) * width;
    let most = runs.value;
    if (packedAt < 0) output.fill(most, start, end);
    else if (width <= 24 && bits < 2 ** 31 && packedAt + bits / 8 + 4 <= bytes.length)
      most = unpackWords(view, runs, width, output);
    else most = unpackBits(bytes, runs, width, output);
    ensure(most <= limit, fault);
  }
  return output;
}

const LEVEL_FAULT = "a level is out of range";

export const readLevels = (bytes: Uint8Array, highest: number, count: number): Numbers =>
  readRuns(bytes, bitWidthOf(highest), count, highest, LEVEL_FAULT);

/** The entries whose definition level is below `present`. A run of values costs nothing. */
export function readNulls(bytes: Uint8Array, present: number, count: number): Int32Array {
  const nulls = new IntList();
  if (present > 1) readLevels(bytes, present, count).forEach((level, entry) => level < present && nulls.push(entry));
  for (const runs = new Runs(bytes, 1, present === 1 ? count : 0); runs.next();) {
    const { start, end, packedAt, value } = runs;
    ensure(value <= 1, LEVEL_FAULT);
    if (packedAt < 0) for (let entry = value === 0 ? start : end; entry < end; entry++) nulls.push(entry);
    else {
      for (let entry = start, at = packedAt; entry < end; entry += 8) {
        for (let bits = ~bytes[at++]! & 255; bits !== 0; bits &= bits - 1) {
          const own = entry + 31 - Math.clz32(bits & -bits);
          if (own < end) nulls.push(own);
        }
      }
    }
  }
  return nulls.items.slice(0, nulls.length);
}
