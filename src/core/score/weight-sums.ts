import type { PatternTable } from "../gaps/patterns.ts";

/** Between these counts of words in a plane, it pays to keep each word's sums, and they fit in memory. */
const KEPT = { fewestWords: 50_000, mostWords: 4e6 };

interface WordSums {
  weights: Float64Array;
  sums: Float64Array;
}

/** A slider changes one weight, and so the sums of only one word. */
const lastSums = new WeakMap<Uint32Array, WordSums[]>();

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

type Planes = Pick<PatternTable, "words" | "size"> & { first: Uint32Array; second: Uint32Array | null };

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

function addTo(total: Float64Array, sums: Float64Array): void {
  for (let pattern = 0, size = total.length | 0; pattern < size; pattern++) total[pattern]! += sums[pattern]!;
}

/** For each pattern, the weight of the columns that are set in neither plane. It always adds in the same order. */
export function weightOutside(planes: Planes, weights: Float64Array): Float64Array {
  const { words, size, first } = planes;
  // Written first, since a fresh page of memory that is read first faults twice.
  const total = new Float64Array(size).fill(0);
  const isKept = words > 1 && size * words >= KEPT.fewestWords && size * words <= KEPT.mostWords;
  const kept = isKept ? (lastSums.get(first) ?? lastSums.set(first, []).get(first)!) : undefined;
  for (let word = 0; word < words; word++) {
    const own = weights.slice(32 * word, 32 * word + 32);
    if (!kept) {
      addWord(planes, word, own, total);
      continue;
    }
    if (!kept[word]?.weights.every((weight, at) => weight === own[at])) {
      kept[word] = { weights: own, sums: (kept[word]?.sums ?? new Float64Array(size)).fill(0) };
      addWord(planes, word, own, kept[word]!.sums);
    }
    addTo(total, kept[word]!.sums);
  }
  return total;
}
