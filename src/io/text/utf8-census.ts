import { sharedKernel } from "../simd/kernel.ts";

const HIGH_BITS = 0x80808080 | 0;

/** How many bytes follow `bytes[at]` in a well-formed UTF-8 character, or 0 if it starts none. */
export function trailLength(bytes: Uint8Array, at: number, end: number): number {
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

  get isUtf8(): boolean {
    return this.valid >= this.invalid;
  }

  /** `start` and `end` must not split a character. Calls `onInvalid` with the place of each bad byte. */
  add(bytes: Uint8Array, start: number, end: number, onInvalid?: (at: number) => void): void {
    const counted = sharedKernel()?.countCharacters(bytes.subarray(start, end)) ?? -1;
    if (counted >= 0) return void (this.valid += counted);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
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
      }
      at += trail + 1;
    }
    this.valid += valid;
  }
}
