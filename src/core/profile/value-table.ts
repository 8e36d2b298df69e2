import type { SourceCells, Span } from "../table/table.ts";
import { shortened } from "../wording.ts";
import type { CellKeys } from "./cell-keys.ts";

/** Values are told apart by their whole text, and remembered by this much of it. */
export const KEPT_CHARACTERS = 120;
export const SPACE = 32;

/** The form in which a cell's text is listed, and later looked for. */
export const listedText = (text: string): string => shortened(text.trim(), KEPT_CHARACTERS);

export function mixed(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** A cell's trimmed bytes and their 64-bit hash. One is reused for every cell, so that a pass makes no strings. */
export class CellKey implements Span {
  bytes: Uint8Array = new Uint8Array(0);
  start = 0;
  end = 0;
  high = 0;
  low = 0;

  locate(cells: SourceCells, row: number): void {
    cells.locate(row, this);
    const { bytes } = this;
    let { start, end } = this;
    while (start < end && bytes[start]! <= SPACE) start++;
    while (end > start && bytes[end - 1]! <= SPACE) end--;
    this.start = start;
    this.end = end;
  }

  hash(): void {
    let high = 0x811c9dc5 | 0;
    let low = this.end - this.start;
    const { bytes, end } = this;
    let at = this.start;
    for (; at + 4 <= end; at += 4) {
      const word = bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24);
      high = Math.imul(high ^ word, 0xcc9e2d51);
      high ^= high >>> 15;
      low = Math.imul(((low << 13) | (low >>> 19)) + word, 0x9e3779b1) ^ (word >>> 16);
    }
    for (; at < end; at++) {
      high = Math.imul(high ^ bytes[at]!, 0x01000193);
      low = (Math.imul((low << 5) | (low >>> 27), 0x9e3779b1) + bytes[at]!) | 0;
    }
    this.high = mixed(high ^ (low >>> 15));
    this.low = mixed(low);
  }
}

/** 1 unless the number is 0. */
const isSet = (bits: number): number => (bits | (~bits + 1)) >>> 31;

/** Gives distinct values ids, in the order in which they are first seen. */
export class ValueTable {
  readonly texts: string[] = [];
  /** Three numbers a slot: the two halves of the hash, and the id plus one. */
  private slots = new Int32Array(3 * 16);
  private mask = 15;

  /** -1 for a value that has no id. */
  find({ high, low }: CellKey): number {
    const { slots, mask } = this;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const id = slots[3 * slot + 2]!;
      if (id === 0 || (slots[3 * slot] === high && slots[3 * slot + 1] === low)) return id - 1;
    }
  }

  /**
   * Does `find` for many values, into `keys.ids`. Each round tries one more slot for those that are not settled. It has no
   * branch on what a slot holds, so the processor waits for many slots at once.
   */
  findAll({ count, highs, lows, ids, unsettled }: CellKeys): void {
    const { slots, mask } = this;
    for (let step = 0, left = count; left > 0; step++) {
      let kept = 0;
      for (let next = 0; next < left; next++) {
        const at = step === 0 ? next : unsettled[next]!;
        const low = lows[at]!;
        const slot = 3 * ((low + step) & mask);
        const id = slots[slot + 2]!;
        ids[at] = id - 1;
        unsettled[kept] = at;
        kept += isSet(id) & isSet((slots[slot]! ^ highs[at]!) | (slots[slot + 1]! ^ low));
      }
      left = kept;
    }
  }

  add({ high, low }: CellKey, text: string): number {
    if (2 * this.texts.length > this.mask) {
      const old = this.slots;
      this.mask = 2 * this.mask + 1;
      this.slots = new Int32Array(3 * (this.mask + 1));
      for (let at = 0; at < old.length; at += 3)
        if (old[at + 2] !== 0) this.place(old[at]!, old[at + 1]!, old[at + 2]!);
    }
    this.place(high, low, this.texts.push(listedText(text)));
    return this.texts.length - 1;
  }

  forEachHash(visit: (high: number, low: number) => void): void {
    const { slots } = this;
    for (let at = 0; at < slots.length; at += 3) if (slots[at + 2] !== 0) visit(slots[at]!, slots[at + 1]!);
  }

  private place(high: number, low: number, idPlusOne: number): void {
    const { slots, mask } = this;
    let slot = low & mask;
    while (slots[3 * slot + 2] !== 0) slot = (slot + 1) & mask;
    slots[3 * slot] = high;
    slots[3 * slot + 1] = low;
    slots[3 * slot + 2] = idPlusOne;
  }
}
