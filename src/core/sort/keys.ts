import { folded } from "../filter/fold.ts";
import type { ColumnCells } from "../table/scan.ts";
import type { Span } from "../table/table.ts";

/** Sort keys, as words that compare as the cells do. Each plane holds one word of every key, all in one array. */
export class Keys {
  readonly planes: Int32Array[] = [];
  readonly mostPlanes: number;
  private readonly pool: Int32Array;
  private readonly count: number;

  constructor(pool: Int32Array, count: number) {
    this.pool = pool;
    this.count = count;
    this.mostPlanes = Math.min(1024, Math.floor(pool.length / count));
  }

  /** A plane is made when it is first used, so that short keys leave the pool's memory untouched. */
  plane(at: number): Int32Array {
    return (this.planes[at] ??= this.pool.subarray(at * this.count, (at + 1) * this.count).fill(0));
  }
}

const bits = new DataView(new ArrayBuffer(8));

export function writeNumberKey(keys: Keys, slot: number, value: number): void {
  bits.setFloat64(0, value === 0 ? 0 : value);
  const flip = bits.getInt32(0) >> 31;
  keys.plane(0)[slot] = bits.getInt32(0) ^ (flip | 0x80000000);
  keys.plane(1)[slot] = bits.getInt32(4) ^ flip;
}

/** The key byte of each character that no file escapes, and 0 for any other byte. */
const PLAIN_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[\w .,:;/@+()#&=?%-]/.test(character) ? character.toLowerCase().charCodeAt(0) + 1 : 0;
});

/** Spells folded text in bytes that keep its order. No character starts with 0, so zeros can pad a key. */
export class TextKey {
  private bytes = new Uint8Array(0);
  private length = 0;
  private readonly span: Span = { bytes: this.bytes, start: 0, end: 0 };

  read(cells: ColumnCells, row: number): void {
    cells.locate(row, this.span);
    const { bytes: saved, start, end } = this.span;
    const bytes = this.room(end - start);
    for (let at = start; at < end; at++)
      if ((bytes[at - start] = PLAIN_BYTES[saved[at]!]!) === 0) return this.spell(folded(cells.text(row)));
    this.length = end - start;
  }

  /** Writes what fits of the key from byte `from` on, and says whether more is left. */
  write(keys: Keys, slot: number, from: number): boolean {
    const { bytes, length } = this;
    bytes[length] = bytes[length + 1] = bytes[length + 2] = 0;
    for (let at = from, plane = 0; at < length; at += 4, plane++) {
      if (plane === keys.mostPlanes) return true;
      keys.plane(plane)[slot] = (bytes[at]! << 24) | (bytes[at + 1]! << 16) | (bytes[at + 2]! << 8) | bytes[at + 3]!;
    }
    return false;
  }

  private room(length: number): Uint8Array {
    if (this.bytes.length < length + 3) this.bytes = new Uint8Array(2 * length + 3);
    return this.bytes;
  }

  private spell(text: string): void {
    const bytes = this.room(3 * text.length);
    let end = 0;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit < 127) bytes[end++] = unit + 1;
      else {
        if (unit >= 0x4000) bytes[end++] = 0xc0;
        bytes[end++] = unit >= 0x4000 ? unit >>> 8 : 0x80 | (unit >>> 8);
        bytes[end++] = unit;
      }
    }
    this.length = end;
  }
}
