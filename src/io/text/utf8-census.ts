import { sharedKernel } from "../simd/kernel.ts";

const EVIDENCE_BYTES = 2 ** 15;
const EVIDENCE_REACH = 200;
const LF = 10;
const HIGH_BITS = 0x80808080 | 0;

/** How many bytes follow `bytes[at]` in a well-formed UTF-8 character, or 0 if it starts none. */
function trailLength(bytes: Uint8Array, at: number, end: number): number {
  const lead = bytes[at]!;
  const length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  if (length === 0 || at + length >= end) return 0;
  const second = bytes[at + 1]!;
  if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return 0;
  if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return 0;
  if (length > 1 && (bytes[at + 2]! & 0xc0) !== 0x80) return 0;
  return length > 2 && (bytes[at + 3]! & 0xc0) !== 0x80 ? 0 : length;
}

/** Counts what speaks for and against UTF-8, over a sample or a whole file. */
export class Utf8Census {
  /** Well-formed characters of two bytes or more. */
  valid = 0;
  /** Bytes that belong to no such character. */
  invalid = 0;
  private readonly around: number[] = [];

  get isUtf8(): boolean {
    return this.valid >= this.invalid;
  }

  /** The text around the first invalid bytes, from which to tell the real encoding. */
  get evidence(): Uint8Array {
    return Uint8Array.from(this.around);
  }

  /** `start` and `end` must not split a character. Calls `onInvalid` with the place of each bad byte. */
  add(bytes: Uint8Array, start: number, end: number, onInvalid?: (at: number) => void): void {
    const counted = sharedKernel()?.countCharacters(bytes.subarray(start, end)) ?? -1;
    if (counted >= 0) return void (this.valid += counted);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let keptUpTo = start;
    let valid = 0;
    for (let at = start; at < end;) {
      if (at + 8 <= end) {
        const low = view.getInt32(at, true) & HIGH_BITS;
        const high = view.getInt32(at + 4, true) & HIGH_BITS;
        const hits = low || high;
        at += hits === 0 ? 8 : (low === 0 ? 4 : 0) + ((31 - Math.clz32(hits & -hits)) >> 3);
        if (hits === 0) continue;
      } else if (bytes[at]! < 0x80) {
        at++;
        continue;
      }
      const trail = trailLength(bytes, at, end);
      if (trail > 0) valid++;
      else {
        this.invalid++;
        onInvalid?.(at);
        if (at >= keptUpTo && this.around.length < EVIDENCE_BYTES) keptUpTo = this.keepAround(bytes, at, keptUpTo, end);
      }
      at += trail + 1;
    }
    this.valid += valid;
  }

  /** Keeps whole words: a digit, a space or a separator is never half of a two-byte character. */
  private keepAround(bytes: Uint8Array, at: number, start: number, end: number): number {
    let [from, to] = [at, at];
    while (from > start && at - from < EVIDENCE_REACH && bytes[from - 1]! >= 0x40) from--;
    while (to < end && to - at < EVIDENCE_BYTES && (to - at < EVIDENCE_REACH || bytes[to]! >= 0x30) && bytes[to] !== LF)
      to++;
    for (let each = from; each < to; each++) this.around.push(bytes[each]!);
    this.around.push(LF);
    return to;
  }
}
