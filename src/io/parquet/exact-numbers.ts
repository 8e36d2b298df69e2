import { ByteArrays } from "./byte-arrays.ts";
import { viewOf } from "./bytes.ts";
import type { Values } from "./encodings.ts";
import { JULIAN_DAY_OF_1970 } from "./times.ts";
import type { ValueType } from "./value-types.ts";

const MOST_DECIMAL_BYTES = 32;
const DAY_NANOSECONDS = 86_400e9;

/** A 64-bit integer divided by `unit`, which is at most 10^9. */
function quotientOf(high: number, low: number, unit: number): number {
  const guess = Math.round((high * 2 ** 32 + (low >>> 0)) / unit);
  // The sum may have been rounded, but by so little that equal low halves prove the guess.
  return Math.abs(guess) < 2 ** 53 && Math.imul(guess, unit) === low ? guess : NaN;
}

function fromInt64(values: BigInt64Array, unit: number): Float64Array {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const numbers = new Float64Array(values.length);
  for (let at = 0; at < numbers.length; at++) numbers[at] = quotientOf(halves[2 * at + 1]!, halves[2 * at]!, unit);
  return numbers;
}

function fromInt96({ bytes, starts, length }: ByteArrays, unit: number): Float64Array {
  const [view, numbers] = [viewOf(bytes), new Float64Array(length)];
  for (let at = 0; at < length; at++) {
    const start = starts[at]!;
    const day = (view.getInt32(start + 8, true) - JULIAN_DAY_OF_1970) * (DAY_NANOSECONDS / unit);
    const sum = day + quotientOf(view.getInt32(start + 4, true), view.getInt32(start, true), unit);
    numbers[at] = Number.isSafeInteger(day) && Number.isSafeInteger(sum) ? sum : NaN;
  }
  return numbers;
}

function fromBigEndian(values: ByteArrays): Float64Array {
  const { bytes, starts, length } = values;
  const numbers = new Float64Array(length).fill(NaN);
  for (let at = 0; at < length; at++) {
    const [start, end] = [starts[at]!, values.endOf(at)];
    if (start === end || end - start > MOST_DECIMAL_BYTES) continue;
    let value = (bytes[start]! << 24) >> 24;
    for (let byte = start + 1; byte < end; byte++) value = value * 256 + bytes[byte]!;
    if (Number.isSafeInteger(value)) numbers[at] = value;
  }
  return numbers;
}

/**
 * Stored numbers as doubles, which are many times faster than bigints. Times are divided by `unit`. A whole number that
 * this would round becomes NaN. Undefined for values that are no numbers.
 */
export function exactNumbers(values: Values, { kind }: ValueType, unit = 1): Float64Array | undefined {
  if (values instanceof Float64Array) return values;
  if (values instanceof BigInt64Array) return fromInt64(values, unit);
  if (values instanceof Float32Array || (values instanceof Int32Array && unit === 1)) return new Float64Array(values);
  if (!(values instanceof ByteArrays)) return undefined;
  return kind === "timestamp" ? fromInt96(values, unit) : kind === "decimal" ? fromBigEndian(values) : undefined;
}
