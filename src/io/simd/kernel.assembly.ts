// AssemblyScript, which the build compiles to WebAssembly. These are fast paths: `Scanner` and `Utf8Census` define
// the results, and take over wherever a function here gives up.

export const WINDOW_BYTES: i32 = 1 << 17;
const MOST_RECORDS: i32 = 8192;
const MOST_CELLS: i32 = 32768;
const BLOCK: i32 = 64;

// The first page is left to the compiler. The text has a block of room on both sides.
export const TEXT: i32 = (1 << 16) + BLOCK;
export const LINES: i32 = TEXT + WINDOW_BYTES + BLOCK;
export const RECORD_ENDS: i32 = LINES + 8 * MOST_RECORDS;
export const FIRST_CELLS: i32 = RECORD_ENDS + 4 * MOST_RECORDS;
export const CELL_COUNTS: i32 = FIRST_CELLS + 4 * MOST_RECORDS;
export const STARTS: i32 = CELL_COUNTS + 4 * MOST_RECORDS;
export const ENDS: i32 = STARTS + 4 * (MOST_CELLS + BLOCK);
export const KINDS: i32 = ENDS + 4 * (MOST_CELLS + BLOCK);
export const MARKS: i32 = KINDS + MOST_CELLS + BLOCK;
export const MARKED: i32 = MARKS + 512 + 4096;

const LF: u8 = 10;
const CR: u8 = 13;

/** After `scan`: the line on which the next record starts, and whether all bytes were under 128. */
export let nextLine: f64 = 0;
export let isAscii: bool = true;

/** A bit for each of 64 bytes that equals `wanted`. */
function bitsOf(a: v128, b: v128, c: v128, d: v128, wanted: v128): u64 {
  const low = i8x16.bitmask(i8x16.eq(a, wanted)) | (i8x16.bitmask(i8x16.eq(b, wanted)) << 16);
  const high = i8x16.bitmask(i8x16.eq(c, wanted)) | (i8x16.bitmask(i8x16.eq(d, wanted)) << 16);
  return u64(u32(low)) | (u64(high) << 32);
}

/** Each bit becomes the parity of the bits up to it. */
function runningParity(bits: u64): u64 {
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
}

function afterLineEnd(end: i32): i32 {
  return end + 1 + i32(load<u16>(end, TEXT) == (u16(CR) | (u16(LF) << 8)));
}

function storeRecord(record: i32, line: f64, end: i32, firstCell: i32, endCell: i32): void {
  store<f64>(record << 3, line, LINES);
  store<i32>(record << 2, end, RECORD_ENDS);
  store<i32>(record << 2, firstCell, FIRST_CELLS);
  store<i32>(record << 2, endCell - firstCell, CELL_COUNTS);
}

/** Stores the end of a cell at the lowest bit, and the start of the next. Gives the other bits. */
function storeEnd(ends: u64, cell: i32, place: i32): u64 {
  const end = place + i32(ctz(ends));
  store<i32>(cell << 2, end, ENDS);
  store<i32>(cell << 2, end + 1, STARTS + 4);
  return ends & (ends - 1);
}

/**
 * Stores a cell without quotes for each bit. It writes eight at a time, since the end of a loop over single bits would be
 * mispredicted. What it writes past the last is overwritten later.
 */
function storePlainCells(ends: u64, cell: i32, place: i32): void {
  do {
    store<u64>(cell, 0, KINDS);
    ends = inline.always(storeEnd(ends, cell, place));
    ends = inline.always(storeEnd(ends, cell + 1, place));
    ends = inline.always(storeEnd(ends, cell + 2, place));
    ends = inline.always(storeEnd(ends, cell + 3, place));
    ends = inline.always(storeEnd(ends, cell + 4, place));
    ends = inline.always(storeEnd(ends, cell + 5, place));
    ends = inline.always(storeEnd(ends, cell + 6, place));
    ends = inline.always(storeEnd(ends, cell + 7, place));
    cell += 8;
  } while (ends != 0);
}

/**
 * Finds the records at the start of the text for as long as their quotes are regular, and gives their number. Places
 * count from `base`. `quote` is -1 when there is none. Without `countsInnerLines`, each record is one line.
 */
export function scan(length: i32, base: i32, delimiter: i32, quote: i32, line: f64, countsInnerLines: bool): i32 {
  const delimiters = i8x16.splat(i8(delimiter));
  const quoteBytes = i8x16.splat(i8(quote));
  const lfBytes = i8x16.splat(LF);
  const crBytes = i8x16.splat(CR);
  let seen = i8x16.splat(0);
  let records = 0;
  let cell = 0;
  let firstCell = 0;
  let start = 0;
  let innerLines = 0;
  // What the last byte of the block before was, and whether the open cell has had an escaped quote.
  let wasInside: u64 = 0;
  let wasSeparator: u64 = 1;
  let wasClosing: u64 = 0;
  let wasCr: u64 = 0;
  let hadEscape: u64 = 0;

  for (let block = 0; block < length && cell < MOST_CELLS && records + BLOCK <= MOST_RECORDS; block += BLOCK) {
    const a = v128.load(block, TEXT);
    const b = v128.load(block, TEXT + 16);
    const c = v128.load(block, TEXT + 32);
    const d = v128.load(block, TEXT + 48);
    seen = v128.or(seen, v128.or(v128.or(a, b), v128.or(c, d)));
    const lfs = inline.always(bitsOf(a, b, c, d, lfBytes));
    const crs = inline.always(bitsOf(a, b, c, d, crBytes));
    const quotes: u64 = quote < 0 ? 0 : inline.always(bitsOf(a, b, c, d, quoteBytes));
    const separators = inline.always(bitsOf(a, b, c, d, delimiters)) | lfs | crs;
    const afterCr = lfs & ((crs << 1) | wasCr);
    const breaks = (lfs | crs) & ~afterCr;

    // The last byte may be half of a CRLF.
    let stops: u64 = block + BLOCK >= length ? u64(1) << (length - 1 - block) : 0;
    const startsCell = (separators << 1) | wasSeparator;
    wasSeparator = separators >> 63;
    wasCr = crs >> 63;

    if ((quotes | wasInside | wasClosing) == 0) {
      const plainEnds = separators & ~afterCr & ((stops - 1) & ~stops);
      store<i32>(cell << 2, base + start, STARTS);
      inline.always(storePlainCells(plainEnds, cell, base + block));
      for (let left = breaks & plainEnds; left != 0; left &= left - 1) {
        const next = base + inline.always(afterLineEnd(block + i32(ctz(left))));
        const endCell = cell + i32(popcnt(plainEnds & (left ^ (left - 1))));
        store<i32>(endCell << 2, next, STARTS);
        inline.always(storeRecord(records++, line, next, firstCell, endCell));
        line += f64(1 + innerLines);
        innerLines = 0;
        firstCell = endCell;
      }
      cell += i32(popcnt(plainEnds));
      start = load<i32>(cell << 2, STARTS) - base;
      continue;
    }

    const inside = inline.always(runningParity(quotes)) ^ wasInside;
    const opening = quotes & inside;
    const closing = quotes & ~inside;
    const afterClosing = (closing << 1) | wasClosing;
    let escapes = opening & afterClosing;
    let innerBreaks: u64 = countsInnerLines ? breaks & inside : 0;
    stops |= (afterClosing & ~(separators | quotes)) | (opening & ~(startsCell | afterClosing));
    wasInside = u64(i64(inside) >> 63);
    wasClosing = closing >> 63;

    for (let ends = separators & ~inside & ~afterCr & ((stops - 1) & ~stops); ends != 0; ends &= ends - 1) {
      const end = block + i32(ctz(ends));
      const before = (ends - 1) & ~ends;
      const isQuoted = i32(i32(load<u8>(start, TEXT)) == quote);
      store<i32>(cell << 2, base + start + isQuoted, STARTS);
      store<i32>(cell << 2, base + end - isQuoted, ENDS);
      store<u8>(cell++, isQuoted + i32(((escapes & before) | hadEscape) != 0), KINDS);
      escapes &= ~before;
      hadEscape = 0;
      start = end + 1;
      if ((breaks & ends & ~(ends - 1)) == 0) continue;

      start = inline.always(afterLineEnd(end));
      inline.always(storeRecord(records++, line, base + start, firstCell, cell));
      line += f64(1 + innerLines + i32(popcnt(innerBreaks & before)));
      innerBreaks &= ~before;
      innerLines = 0;
      firstCell = cell;
    }
    if (stops != 0) break;
    hadEscape |= escapes;
    innerLines += i32(popcnt(innerBreaks));
  }
  nextLine = line;
  isAscii = i8x16.bitmask(seen) == 0;
  return records;
}

/** Lists the first `cells` of the last scan that are marked as `marks.ts` describes, and gives their number. */
export function listMarked(cells: i32, base: i32): i32 {
  let count = 0;
  for (let cell = 0; cell < cells; cell++) {
    store<i32>(count << 2, cell, MARKED);
    const opening = load<u32>(load<i32>(cell << 2, STARTS) - base, TEXT);
    const byPair: i32 = load<u8>(opening & 255, MARKS) & load<u8>((opening >>> 8) & 255, MARKS + 256);
    // The factor's low byte is 0, so the fourth byte drops out.
    count += i32((byPair | load<u8>((opening * 0x3779b100) >>> 20, MARKS + 512)) != 0);
  }
  return count;
}

// UTF-8 is checked as by Keiser and Lemire, "Validating UTF-8 in less than one instruction per byte". Three tables give
// the faults that a pair of bytes may have: by the high and the low half of the first, and by the high half of the second.
// A pair has a fault when all three agree. Each fault is one bit:
//   1 a lead byte without its trail      2 a trail after ASCII          4 an overlong form of three bytes
//   8 past U+10FFFF                     16 a surrogate                 32 an overlong form of two bytes
//  64 past U+10FFFF, or an overlong form of four bytes                128 two trails, which only a longer character may have
const BY_FIRST_HIGH = memory.data<u8>([2, 2, 2, 2, 2, 2, 2, 2, 128, 128, 128, 128, 33, 1, 21, 73]);
const BY_FIRST_LOW = memory.data<u8>([231, 163, 131, 131, 139, 203, 203, 203, 203, 203, 203, 203, 203, 219, 203, 203]);
const BY_SECOND_HIGH = memory.data<u8>([1, 1, 1, 1, 1, 1, 1, 1, 230, 174, 186, 186, 1, 1, 1, 1]);
/** Read from memory, these stay in registers. V8 would build a literal again in each round. */
const CONSTANTS = memory.data<u8>([0x0f, 0x60, 0x70, 0x80]);

/** The text's characters of two bytes or more, or -1 unless all of it is UTF-8. */
export function countCharacters(length: i32): i32 {
  memory.fill(TEXT + length, 0, BLOCK);
  const byFirstHigh = v128.load(BY_FIRST_HIGH);
  const byFirstLow = v128.load(BY_FIRST_LOW);
  const bySecondHigh = v128.load(BY_SECOND_HIGH);
  const lowHalves = v128.load8_splat(CONSTANTS);
  const belowThree = v128.load8_splat(CONSTANTS, 1);
  const belowFour = v128.load8_splat(CONSTANTS, 2);
  const highBits = v128.load8_splat(CONSTANTS, 3);
  let faults = i8x16.splat(0);
  let count = 0;
  for (let at = 0; at <= length; at += 16) {
    const bytes = v128.load(at, TEXT);
    const last = v128.load(at, TEXT - 1);
    const ofPairs = v128.and(
      v128.and(
        i8x16.swizzle(byFirstHigh, v128.and(i16x8.shr_u(last, 4), lowHalves)),
        i8x16.swizzle(byFirstLow, v128.and(last, lowHalves)),
      ),
      i8x16.swizzle(bySecondHigh, v128.and(i16x8.shr_u(bytes, 4), lowHalves)),
    );
    // The high bit is set in the third byte of a long character, and in its fourth.
    const isLateTrail = v128.or(
      i8x16.sub_sat_u(v128.load(at, TEXT - 2), belowThree),
      i8x16.sub_sat_u(v128.load(at, TEXT - 3), belowFour),
    );
    faults = v128.or(faults, v128.xor(ofPairs, v128.and(isLateTrail, highBits)));
    count += popcnt(i8x16.bitmask(v128.and(bytes, i8x16.add(bytes, bytes))));
  }
  return v128.any_true(faults) ? -1 : count;
}
