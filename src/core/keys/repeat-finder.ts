import type { RowKey } from "./row-key.ts";

const [TAKEN, REPEATED] = [2, 1];

/** Finds the keys that may repeat from their hashes alone, in 6 bytes a row, so that only those need keeping whole. */
export class RepeatFinder {
  hasRepeats = false;
  /** Open addressing by one half of the hash. A slot holds most of the other half, and two flags. */
  private readonly slots: Int32Array;

  constructor(rowCount: number) {
    this.slots = new Int32Array(Math.ceil(1.5 * rowCount) + 1);
  }

  add(key: RowKey): void {
    const slot = this.slotOf(key);
    if (this.slots[slot] !== 0) this.hasRepeats = true;
    this.slots[slot] = this.slots[slot] === 0 ? (key.high | TAKEN) & ~REPEATED : this.slots[slot]! | REPEATED;
  }

  /** True for every key that was added twice, and very rarely for another. */
  mayRepeat(key: RowKey): boolean {
    return (this.slots[this.slotOf(key)]! & REPEATED) !== 0;
  }

  private slotOf({ high, low }: RowKey): number {
    const { slots } = this;
    let slot = (low >>> 0) % slots.length;
    while (slots[slot] !== 0 && slots[slot]! >> 2 !== high >> 2) slot = slot + 1 === slots.length ? 0 : slot + 1;
    return slot;
  }
}
