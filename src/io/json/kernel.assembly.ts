// AssemblyScript, which the build compiles to WebAssembly. It checks records, counts their fields and writes them as
// spooled rows, in one go. `Tokens`, `Shape` and `Flattener` define the results, and take each record at which it stops.
//
// Places are addresses. A function that meets anything unexpected returns FAILED. The byte at that address is 0, like
// the one after the text, and no token starts with 0, so a caller needs no check before it reads on from there.

const FAILED: i32 = 0;

export const TEXT_BYTES: i32 = 1 << 17;
export const MOST_FIELDS: i32 = 1 << 14;
export const KEY_BYTES: i32 = 1 << 19;
const ROW_BYTES: i32 = 1 << 19;
const MOST_CELLS: i32 = 1 << 18;
const BUCKET_COUNT: i32 = 2 * MOST_FIELDS;
const MOST_DEPTH: i32 = 64;
/** Loads and stores take 16 bytes at a time, and may pass the end of their data. */
const PADDING: i32 = 64;

// The members of a field, as offsets from its address.
const KEY: i32 = 0;
const KEY_LENGTH: i32 = 4;
const PARENT: i32 = 8;
const COLUMN: i32 = 12;
const KNOWN_KINDS: i32 = 16;
const IS_ENTERED: i32 = 20;
/** The keys that came after it, and first inside it, last time. */
const FOLLOWER: i32 = 24;
const FIRST_CHILD: i32 = 28;
/** The last record that had the field, and its value there. */
const SEEN_IN: i32 = 32;
const KIND: i32 = 36;
const START: i32 = 40;
const END: i32 = 44;
/** The last record in which it was an object with members. */
const ENTERED_IN: i32 = 48;
/** What the current run has counted. */
const TIMES_SEEN: i32 = 52;
const OBJECT_COUNT: i32 = 56;
const RUN_KINDS: i32 = 60;
const FIELD_BYTES: i32 = 64;

// The first page is left to the compiler.
export const TEXT: i32 = 1 << 16;
export const KEYS: i32 = TEXT + TEXT_BYTES + PADDING;
export const ROWS: i32 = KEYS + KEY_BYTES + PADDING;
/** The kind of each cell of the run, row by row. */
export const CELL_KINDS: i32 = ROWS + ROW_BYTES + PADDING;
/** For each field that the run met: its number, `timesSeen`, `objectCount`, and the kinds of its values. */
export const COUNTS: i32 = CELL_KINDS + MOST_CELLS;
const BUCKETS: i32 = COUNTS + 16 * MOST_FIELDS;
const COLUMN_FIELDS: i32 = BUCKETS + 4 * BUCKET_COUNT;
/** Field 0 is the record. */
const ROOT: i32 = COLUMN_FIELDS + 4 * MOST_FIELDS;

// As in syntax.ts.
const NULL: i32 = 1;
const BOOLEAN: i32 = 2;
const NUMBER: i32 = 4;
const PLAIN_STRING: i32 = 8;
const ESCAPED_STRING: i32 = 16;
const ARRAY: i32 = 32;
const OBJECT: i32 = 64;

const LF: i32 = 10;
const QUOTE: i32 = 34;
const COMMA: i32 = 44;
const COLON: i32 = 58;
const BACKSLASH: i32 = 92;
const OPEN_ARRAY: i32 = 91;
const CLOSE_ARRAY: i32 = 93;
const OPEN_OBJECT: i32 = 123;
const CLOSE_OBJECT: i32 = 125;

/** After `readRun`: where its last record ends, the length of its rows, and the number of entries in COUNTS. */
export let runEnd: i32 = 0;
export let rowBytes: i32 = 0;
export let countedFields: i32 = 0;

let columnCount: i32 = 0;
/** Numbers the records, so that nothing has to be cleared between two of them. */
let record: i32 = 0;
/** How many columns the current record reaches. */
let width: i32 = 0;
/** The kind of the last value that was checked. */
let kind: i32 = 0;

function byteAt(at: i32): i32 {
  return i32(load<u8>(at));
}

function equal(bytes: v128, wanted: i32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(wanted)));
}

// Checking values

function skipSpace(at: i32): i32 {
  for (let byte = byteAt(at); byte <= 32 && (byte == 32 || byte == 10 || byte == 13 || byte == 9);) byte = byteAt(++at);
  return at;
}

/** The value of four hex digits, or -1. */
function hexAt(at: i32): i32 {
  let value = 0;
  for (let digit = at; digit < at + 4; digit++) {
    const byte = byteAt(digit);
    if (u32(byte - 48) < 10) value = (value << 4) | (byte - 48);
    else if (u32((byte | 32) - 97) < 6) value = (value << 4) | ((byte | 32) - 87);
    else return -1;
  }
  return value;
}

/** The byte that a backslash and this letter stand for, or 0. */
function shortEscape(letter: i32): i32 {
  if (letter == QUOTE || letter == BACKSLASH || letter == 47) return letter;
  return letter == 110 ? 10 : letter == 114 ? 13 : letter == 116 ? 9 : letter == 98 ? 8 : letter == 102 ? 12 : 0;
}

/** The next quote, backslash or control character. */
function stringStop(at: i32): i32 {
  let stops = 0;
  for (; stops == 0; at += 16) {
    const bytes = v128.load(at);
    const controls = i8x16.lt_u(bytes, i8x16.splat(32));
    stops = i8x16.bitmask(v128.or(controls, v128.or(equal(bytes, QUOTE), equal(bytes, BACKSLASH))));
  }
  return at - 16 + ctz(stops);
}

function stringEnd(start: i32): i32 {
  let at = inline.always(stringStop(start + 1));
  kind = PLAIN_STRING;
  while (byteAt(at) == BACKSLASH) {
    if (byteAt(at + 1) == 117 && hexAt(at + 2) >= 0) at = stringStop(at + 6);
    else if (shortEscape(byteAt(at + 1)) != 0) at = stringStop(at + 2);
    else return FAILED;
    kind = ESCAPED_STRING;
  }
  return byteAt(at) == QUOTE ? at + 1 : FAILED;
}

function digitsEnd(start: i32): i32 {
  let at = start;
  while (u32(byteAt(at) - 48) < 10) at++;
  return at > start ? at : FAILED;
}

/** Takes Python's NaN too, but leaves the rare Infinity. */
function numberEnd(start: i32): i32 {
  if ((load<u32>(start) & 0xffffff) == 0x4e614e) return start + 3;
  let at = byteAt(start) == 45 ? start + 1 : start;
  at = byteAt(at) == 48 ? at + 1 : inline.always(digitsEnd(at));
  if (byteAt(at) == 46) at = inline.always(digitsEnd(at + 1));
  if ((byteAt(at) | 32) != 101) return at;
  return digitsEnd(byteAt(at + 1) == 43 || byteAt(at + 1) == 45 ? at + 2 : at + 1);
}

/** Checks an array, or an object whose members are not fields. */
function containerEnd(start: i32, depth: i32): i32 {
  if (depth >= MOST_DEPTH) return FAILED;
  const closer = byteAt(start) == OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
  let at = skipSpace(start + 1);
  if (byteAt(at) == closer) return at + 1;
  for (; ; at = skipSpace(at + 1)) {
    if (closer == CLOSE_OBJECT) at = byteAt(at) == QUOTE ? valueStart(stringEnd(at)) : FAILED;
    at = skipSpace(valueEnd(at, depth + 1));
    if (byteAt(at) != COMMA) break;
  }
  return byteAt(at) == closer ? at + 1 : FAILED;
}

function valueStart(keyEnd: i32): i32 {
  const colon = inline.always(skipSpace(keyEnd));
  return byteAt(colon) == COLON ? inline.always(skipSpace(colon + 1)) : FAILED;
}

function valueEnd(at: i32, depth: i32): i32 {
  const first = byteAt(at);
  if (first == QUOTE) return inline.always(stringEnd(at));
  if (first == OPEN_OBJECT || first == OPEN_ARRAY) {
    const end = containerEnd(at, depth);
    kind = first == OPEN_OBJECT ? OBJECT : ARRAY;
    return end;
  }
  // The words "null", "true" and "fals", in little-endian order.
  const word = load<u32>(at);
  kind = word == 0x6c6c756e ? NULL : BOOLEAN;
  if (word == 0x6c6c756e || word == 0x65757274) return at + 4;
  if (word == 0x736c6166) return byteAt(at + 4) == 101 ? at + 5 : FAILED;
  kind = NUMBER;
  return inline.always(numberEnd(at));
}

// Finding fields

/** Whether the text at `at` is the field's key, with its quotes. */
function hasKey(field: i32, at: i32): bool {
  let key = load<i32>(field, KEY);
  let left = load<i32>(field, KEY_LENGTH);
  let matching = ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), v128.load(key))));
  for (; matching == 16 && left > 16; left -= 16) {
    matching = ctz(~i8x16.bitmask(i8x16.eq(v128.load((at += 16)), v128.load((key += 16)))));
  }
  return matching >= left;
}

/** The bucket that holds this key of `parent`, or else the empty one where it belongs. */
function bucketOf(parent: i32, start: i32, end: i32): i32 {
  let hash = parent;
  for (let at = start; at < end; at++) hash = (hash ^ byteAt(at)) * 0x01000193;
  for (hash ^= hash >>> 15; ; hash++) {
    const bucket = BUCKETS + ((hash & (BUCKET_COUNT - 1)) << 2);
    const field = load<i32>(bucket);
    if (field == 0 || (load<i32>(field, PARENT) == parent && hasKey(field, start))) return bucket;
  }
  return unreachable();
}

/** The field of the key at `at`, or 0. `link` is the address of the guess, which is the key that came there last. */
function fieldAt(parent: i32, link: i32, at: i32): i32 {
  const guess = load<i32>(link);
  if (guess != 0) {
    if (inline.always(hasKey(guess, at))) return guess;
    // An optional key was left out.
    const next = load<i32>(guess, FOLLOWER);
    if (next != 0 && hasKey(next, at)) return next;
  }
  if (byteAt(at) != QUOTE) return 0;
  const field = load<i32>(bucketOf(parent, at, stringEnd(at)));
  store<i32>(link, field);
  return field;
}

/** Forgets every field but the record. */
export function clearFields(columns: i32): void {
  columnCount = columns;
  memory.fill(BUCKETS, 0, 4 * BUCKET_COUNT);
  memory.fill(COLUMN_FIELDS, 0, 4 * columns);
  memory.fill(ROOT, 0, FIELD_BYTES);
}

/** `key` is a place in KEYS. The members of an entered field's objects are fields too. */
export function addField(id: i32, parent: i32, key: i32, length: i32, column: i32, kinds: i32, isEntered: bool): void {
  const field = ROOT + id * FIELD_BYTES;
  memory.fill(field, 0, FIELD_BYTES);
  store<i32>(field, KEYS + key, KEY);
  store<i32>(field, length, KEY_LENGTH);
  store<i32>(field, ROOT + parent * FIELD_BYTES, PARENT);
  store<i32>(field, column, COLUMN);
  store<i32>(field, kinds, KNOWN_KINDS);
  store<i32>(field, i32(isEntered), IS_ENTERED);
  store<i32>(bucketOf(ROOT + parent * FIELD_BYTES, KEYS + key, KEYS + key + length), field);
  if (column >= 0) store<i32>(column << 2, field, COLUMN_FIELDS);
}

// Reading records

/** Notes where each member's value lies. Fails at a key or a kind of value that is new, and at a repeated key. */
function readObject(parent: i32, start: i32, depth: i32): i32 {
  if (depth >= MOST_DEPTH) return FAILED;
  let at = inline.always(skipSpace(start + 1));
  if (byteAt(at) == CLOSE_OBJECT) return at + 1;
  store<i32>(parent, record, ENTERED_IN);
  store<i32>(parent, load<i32>(parent, OBJECT_COUNT) + 1, OBJECT_COUNT);
  for (let link = parent + FIRST_CHILD; ; at = inline.always(skipSpace(at + 1))) {
    const field = inline.always(fieldAt(parent, link, at));
    if (field == 0 || load<i32>(field, SEEN_IN) == record) return FAILED;
    link = field + FOLLOWER;
    const timesSeen = load<i32>(field, TIMES_SEEN);
    if (timesSeen == 0) store<i32>(countedFields++ << 4, field, COUNTS);
    store<i32>(field, timesSeen + 1, TIMES_SEEN);
    store<i32>(field, record, SEEN_IN);

    const value = inline.always(valueStart(at + load<i32>(field, KEY_LENGTH)));
    if (byteAt(value) == OPEN_OBJECT && load<i32>(field, IS_ENTERED) != 0) {
      at = readObject(field, value, depth + 1);
      kind = OBJECT;
    } else at = inline.always(valueEnd(value, depth + 1));
    if ((kind & load<i32>(field, KNOWN_KINDS)) == 0) return FAILED;
    store<i32>(field, kind, KIND);
    store<i32>(field, value, START);
    store<i32>(field, at, END);
    store<i32>(field, load<i32>(field, RUN_KINDS) | kind, RUN_KINDS);
    const column = load<i32>(field, COLUMN);
    // A null in place of an object is a null in each of its columns, which may be anywhere.
    width = max(width, column < 0 && kind == NULL ? columnCount : column + 1);

    at = inline.always(skipSpace(at));
    if (byteAt(at) != COMMA) break;
  }
  return byteAt(at) == CLOSE_OBJECT ? at + 1 : FAILED;
}

/** Lists what the run has counted, without the record at which it stopped, and clears the counts. */
function reportCounts(): void {
  for (let entry = COUNTS; entry < COUNTS + (countedFields << 4); entry += 16) {
    const field = load<i32>(entry);
    store<i32>(entry, (field - ROOT) / FIELD_BYTES);
    store<i32>(entry, load<i32>(field, TIMES_SEEN) - i32(load<i32>(field, SEEN_IN) == record), 4);
    store<i32>(entry, load<i32>(field, OBJECT_COUNT) - i32(load<i32>(field, ENTERED_IN) == record), 8);
    store<i32>(entry, load<i32>(field, RUN_KINDS), 12);
    store<i64>(field, 0, TIMES_SEEN);
    store<i32>(field, 0, RUN_KINDS);
  }
}

// Writing rows. Each function takes the place to write at, and returns the place after what it wrote.

function writeByte(to: i32, byte: i32): i32 {
  store<u8>(to, byte);
  return to + 1;
}

/** A byte of a quoted cell, in which a quote is doubled. */
function writeQuotedByte(to: i32, byte: i32): i32 {
  store<u16>(to, byte | (QUOTE << 8));
  return to + 1 + i32(byte == QUOTE);
}

function writeCodePoint(to: i32, code: i32): i32 {
  if (code < 0x80) return writeQuotedByte(to, code);
  const trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  to = writeByte(to, (0xff80 >> trailing) | (code >> (6 * trailing)));
  for (let shift = 6 * trailing - 6; shift >= 0; shift -= 6) to = writeByte(to, 0x80 | ((code >> shift) & 63));
  return to;
}

/** Copies the bytes, and tells whether a comma is among them. */
function copyBytes(to: i32, start: i32, end: i32): bool {
  let hasComma = 0;
  for (; start < end; start += 16, to += 16) {
    const bytes = v128.load(start);
    v128.store(to, bytes);
    hasComma |= i32(ctz(i8x16.bitmask(equal(bytes, COMMA))) < min(16, end - start));
  }
  return hasComma != 0;
}

function writeEscapedString(to: i32, start: i32): i32 {
  to = writeByte(to, QUOTE);
  for (let at = start + 1; ;) {
    const stop = stringStop(at);
    copyBytes(to, at, stop);
    to += stop - at;
    if (byteAt(stop) == QUOTE) break;
    const isHex = byteAt(stop + 1) == 117;
    let code = isHex ? hexAt(stop + 2) : shortEscape(byteAt(stop + 1));
    at = stop + (isHex ? 6 : 2);
    if (code >> 11 == 0xd800 >> 11) {
      const low = code < 0xdc00 && byteAt(at) == BACKSLASH && byteAt(at + 1) == 117 ? hexAt(at + 2) : 0;
      const isPair = low >> 10 == 0xdc00 >> 10;
      code = isPair ? 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff) : 0xfffd;
      if (isPair) at += 6;
    }
    to = writeCodePoint(to, code);
  }
  return writeByte(to, QUOTE);
}

/** An array or an object, without the white space between its tokens. */
function writeContainer(to: i32, start: i32, end: i32): i32 {
  let isInString = false;
  to = writeByte(to, QUOTE);
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (isInString || byte > 32) to = inline.always(writeQuotedByte(to, byte));
    if (byte == QUOTE) isInString = !isInString;
    else if (byte == BACKSLASH) to = writeQuotedByte(to, byteAt(++at));
  }
  return writeByte(to, QUOTE);
}

function writeCell(to: i32, field: i32): i32 {
  const cellKind = load<i32>(field, KIND);
  const start = load<i32>(field, START);
  const end = load<i32>(field, END);
  if (cellKind == PLAIN_STRING) {
    // A string keeps its own quotes if it has a comma, or is empty.
    if (!inline.always(copyBytes(to, start + 1, end - 1)) && end - start > 2) return to + end - start - 2;
  } else if (cellKind == NULL) return writeByte(to, 0);
  else if (cellKind == ESCAPED_STRING) return writeEscapedString(to, start);
  else if (cellKind >= ARRAY) return writeContainer(to, start, end);
  inline.always(copyBytes(to, start, end));
  return to + end - start;
}

/** Whether a field that the record lacks lies under a null. */
function isUnderNull(field: i32): bool {
  while (field > ROOT && load<i32>(field, SEEN_IN) != record) field = load<i32>(field, PARENT);
  return field > ROOT && load<i32>(field, KIND) == NULL;
}

function writeRow(to: i32, cellKinds: i32): i32 {
  for (let column = 0; column < width; column++) {
    const field = load<i32>(column << 2, COLUMN_FIELDS);
    if (load<i32>(field, SEEN_IN) == record) {
      store<u8>(cellKinds + column, load<i32>(field, KIND));
      to = inline.always(writeCell(to, field));
    } else if (isUnderNull(field)) to = writeByte(to, 0);
    to = writeByte(to, COMMA);
  }
  return writeByte(width > 0 ? to - 1 : to, LF);
}

/** Reads the records that follow one that ends at `from`, as far as `limit`, and gives their number. */
export function readRun(from: i32, limit: i32, isArray: bool, writesRows: bool): i32 {
  let to = ROWS;
  let count = 0;
  countedFields = 0;
  for (runEnd = from; ; count++) {
    record++;
    width = 0;
    let start = skipSpace(TEXT + runEnd);
    if (isArray) start = byteAt(start) == COMMA ? skipSpace(start + 1) : FAILED;
    const end = byteAt(start) == OPEN_OBJECT ? readObject(ROOT, start, 0) : FAILED;
    if (end == FAILED || end > TEXT + limit) break;
    if (writesRows) {
      if (to + 2 * (end - start + width) > ROWS + ROW_BYTES || (count + 1) * columnCount > MOST_CELLS) break;
      to = writeRow(to, CELL_KINDS + count * columnCount);
    }
    runEnd = end - TEXT;
  }
  reportCounts();
  rowBytes = to - ROWS;
  return count;
}

/** The place of the first byte over 127 from `from` on, or `limit`. */
export function asciiEnd(from: i32, limit: i32): i32 {
  for (let at = from; at < limit; at += 16) {
    const high = i8x16.bitmask(v128.load(at, TEXT));
    if (high != 0) return min(at + ctz(high), limit);
  }
  return limit;
}
