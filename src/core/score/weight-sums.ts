import type { PatternTable } from "../gaps/patterns.ts";
import { freshArray } from "./array-pool.ts";

/** For each of a word's four bytes, the weight of the columns in each of its 256 values. */
function weightsByByte(weights: Float64Array): Float64Array {
  const sums = new Float64Array(1024);
  for (let at = 0; at < sums.length; at += 256) {
    for (let byte = 1; byte < 256; byte++) {
      const highest = 31 - Math.clz32(byte);
      sums[at + byte] = sums[at + (byte ^ (1 << highest))]! + (weights[(at >>> 5) + highest] ?? 0);
    }
  }
  return sums;
}

export type Planes = Pick<PatternTable, "words" | "size"> & { first: Uint32Array; second: Uint32Array | null };

function addWord(
  { words, size, first, second }: Planes,
  word: number,
  weights: Float64Array,
  sums: Float64Array,
): void {
  const byByte = weightsByByte(weights);
  for (let pattern = 0, source = word; pattern < size; pattern++, source += words) {
    const bits = ~(second === null ? first[source]! : first[source]! | second[source]!);
    sums[pattern]! +=
      byByte[bits & 255]! +
      byByte[256 + ((bits >>> 8) & 255)]! +
      (byByte[512 + ((bits >>> 16) & 255)]! + byByte[768 + (bits >>> 24)]!);
  }
}

/** For each pattern, the weight of the columns that are set in neither plane. It always adds in the same order. */
export function weightOutside(planes: Planes, weights: Float64Array, newArray = freshArray): Float64Array {
  const total = newArray(planes.size).fill(0);
  for (let word = 0; word < planes.words; word++)
    addWord(planes, word, weights.subarray(32 * word, 32 * word + 32), total);
  return total;
}
