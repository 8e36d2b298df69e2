/**
 * The distinct ways in which rows lack cells, and how many rows go each way. A plane holds one bit per column for
 * each pattern, in `words` 32-bit words. The two rarer planes are null until some pattern needs them.
 */
export interface PatternTable {
  readonly columnCount: number;
  readonly words: number;
  readonly size: number;
  readonly missing: Uint32Array;
  /** The part of `missing` where the record has no such field. */
  readonly absent: Uint32Array | null;
  /** Neither missing nor present. */
  readonly notApplicable: Uint32Array | null;
  /** Present cells that break an error-level rule. It is added after the file has been read. */
  readonly invalid?: Uint32Array | undefined;
  readonly counts: Float64Array;
}

const unusablePlanes = new WeakMap<PatternTable, Uint32Array>();

/** The cells that cost their weight: the missing and the invalid ones. */
export function unusable(table: PatternTable): Uint32Array {
  const { missing, invalid } = table;
  if (!invalid) return missing;
  if (!unusablePlanes.has(table))
    unusablePlanes.set(
      table,
      missing.map((bits, at) => bits | invalid[at]!),
    );
  return unusablePlanes.get(table)!;
}

export const wordsFor = (columnCount: number): number => Math.max(1, Math.ceil(columnCount / 32));

export const hasBit = (plane: Uint32Array | null, words: number, pattern: number, column: number): boolean =>
  plane !== null && ((plane[pattern * words + (column >>> 5)]! >>> (column & 31)) & 1) === 1;

/** One pattern's worth of words, with the chosen columns set. */
export function columnMask(columnCount: number, chosen: (column: number) => boolean): Uint32Array {
  const mask = new Uint32Array(wordsFor(columnCount));
  for (let column = 0; column < columnCount; column++) if (chosen(column)) mask[column >>> 5]! |= 1 << (column & 31);
  return mask;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many of the columns in `mask` a pattern has set. */
export function countSet(plane: Uint32Array | null, pattern: number, mask: Uint32Array): number {
  if (plane === null) return 0;
  let count = 0;
  for (let word = 0; word < mask.length; word++) count += countBits(plane[pattern * mask.length + word]! & mask[word]!);
  return count;
}

function sumByByte(plane: Uint32Array, word: number, words: number, amounts: Float64Array, sums: Float64Array): void {
  for (let pattern = 0, at = word; pattern < amounts.length; pattern++, at += words) {
    const bits = plane[at]! | 0;
    const amount = amounts[pattern]!;
    sums[bits & 255]! += amount;
    sums[256 + ((bits >>> 8) & 255)]! += amount;
    sums[512 + ((bits >>> 16) & 255)]! += amount;
    sums[768 + (bits >>> 24)]! += amount;
  }
}

/** For each column, the sum of `amounts` over the patterns that have its bit set. */
export function sumByColumn(table: PatternTable, plane: Uint32Array | null, amounts: Float64Array): Float64Array {
  const { columnCount, words } = table;
  const sums = new Float64Array(columnCount);
  if (plane === null) return sums;
  // Summing by byte value first makes the cost one addition for eight columns.
  const byByte = new Float64Array(words * 1024);
  for (let word = 0; word < words; word++) sumByByte(plane, word, words, amounts, byByte.subarray(1024 * word));
  for (let column = 0; column < columnCount; column++) {
    const [at, bit] = [(column >>> 3) * 256, 1 << (column & 7)];
    for (let byte = bit; byte < 256; byte = (byte + 1) | bit) sums[column]! += byByte[at + byte]!;
  }
  return sums;
}

/** The same patterns with more columns at the right, absent in every row. */
export function withAbsentColumns(table: PatternTable, added: number): PatternTable {
  if (added === 0) return table;
  const columnCount = table.columnCount + added;
  const words = wordsFor(columnCount);
  const addedBits = columnMask(columnCount, (column) => column >= table.columnCount);
  const widen = (plane: Uint32Array | null, extra: Uint32Array): Uint32Array => {
    const wider = new Uint32Array(table.size * words);
    for (let pattern = 0; pattern < table.size; pattern++) {
      for (let word = 0; word < words; word++) {
        const own = plane !== null && word < table.words ? plane[pattern * table.words + word]! : 0;
        wider[pattern * words + word] = own | extra[word]!;
      }
    }
    return wider;
  };
  return {
    ...table,
    columnCount,
    words,
    missing: widen(table.missing, addedBits),
    absent: widen(table.absent, addedBits),
    notApplicable: table.notApplicable && widen(table.notApplicable, new Uint32Array(words)),
    invalid: table.invalid && widen(table.invalid, new Uint32Array(words)),
  };
}

/** Each pattern's bits for up to 32 chosen columns, as one word: bit 0 for the first of them. */
export function projectPlane(
  { words, size }: PatternTable,
  plane: Uint32Array,
  columns: readonly number[],
): Uint32Array {
  const masks = new Uint32Array(size);
  columns.forEach((column, bit) => {
    for (let pattern = 0, at = column >>> 5; pattern < size; pattern++, at += words)
      masks[pattern]! |= ((plane[at]! >>> (column & 31)) & 1) << bit;
  });
  return masks;
}

/** Writes the columns that a pattern lacks into `found`, in rising order, and returns how many they are. */
export function listMissing({ words, missing }: PatternTable, pattern: number, found: Int32Array): number {
  let count = 0;
  for (let word = 0; word < words; word++) {
    for (let bits = missing[pattern * words + word]! | 0; bits !== 0; bits &= bits - 1)
      found[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
  }
  return count;
}
