// A table of marks picks out the cells that are worth a closer look. It has a place for each first byte, and then
// places for hashes of the first three bytes: `1.#IND` must not make every number that starts with 1 a candidate.

const HASH_BITS = 12;
export const MARK_COUNT = 256 + (1 << HASH_BITS);

/** The place that stands for the three bytes from `start`. The kernel's `listMarked` computes the same. */
export const openingMark = (bytes: Uint8Array, start: number): number =>
  256 +
  (Math.imul(bytes[start]! | (bytes[start + 1]! << 8) | (bytes[start + 2]! << 16), 0x3779b100) >>> (32 - HASH_BITS));
