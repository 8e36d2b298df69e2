// A table of marks picks out the cells that are worth a closer look. It has a place for each first byte of a cell, one for
// each second byte, and then places for hashes of the first three bytes. A cell is marked if the places of its first two
// bytes share a bit, or if the place of its hash is set. The kernel's `listMarked` computes the same as `isMarked`.

const SECOND = 256;
const HASHED = 512;
const HASH_BITS = 12;
/** Every second byte has this bit. Each of the other seven stands for some first bytes. */
const ANY_SECOND = 1;

const hashedPlace = (bytes: Uint8Array, start: number): number =>
  HASHED +
  (Math.imul(bytes[start]! | (bytes[start + 1]! << 8) | (bytes[start + 2]! << 16), 0x3779b100) >>> (32 - HASH_BITS));

export const newMarks = (): Uint8Array => new Uint8Array(HASHED + (1 << HASH_BITS)).fill(ANY_SECOND, SECOND, HASHED);

/** Marks every cell that starts with this byte, or with a word's first byte and then this one. */
export function markByte(marks: Uint8Array, byte: number): void {
  marks[byte]! |= ANY_SECOND;
  marks[SECOND + byte] = 255;
}

/** Marks the cells that start with a word's first two bytes. After a word of one byte comes one that `markByte` was given. */
export function markPair(marks: Uint8Array, word: Uint8Array): void {
  const bit = 2 << (word[0]! % 7);
  marks[word[0]!]! |= bit;
  if (word.length > 1) marks[SECOND + word[1]!]! |= bit;
}

/** Marks the cells that start with a word's first three bytes: `1.#IND` must not mark every number that starts with `1.`. */
export function markTriple(marks: Uint8Array, word: Uint8Array): void {
  marks[hashedPlace(word, 0)] = 1;
}

export function addMarks(marks: Uint8Array, more: Uint8Array): void {
  for (let at = 0; at < marks.length; at++) marks[at]! |= more[at]!;
}

/** 1 or 0, for the cell at `start`. */
export const isMarked = (marks: Uint8Array, bytes: Uint8Array, start: number): number =>
  (((marks[bytes[start]!]! & marks[SECOND + bytes[start + 1]!]!) | marks[hashedPlace(bytes, start)]!) + 255) >>> 8;
