import type { RowKey } from "./row-key.ts";

const [TAKEN, REPEATED] = [2, 1];

/** Finds the keys that may repeat from their hashes alone, in 6 bytes a row, so that only those need keeping whole. */
export class RepeatFinder {
  private repeats = 0;
  /** Open addressing by one half of the hash. A slot holds most of the other half, and two flags. */
  private readonly slots: Int32Array;
  /** Nearly every slot misses the processor's cache. Hashes are placed many at a time, so that those waits overlap. */
  private readonly waiting = new Int32Array(2048);
  private waitingEnd = 0;

  constructor(rowCount: number) {
    this.slots = new Int32Array(Math.ceil(1.5 * rowCount) + 1);
  }

  add({ high, low }: RowKey): void {
    this.waiting[this.waitingEnd++] = high;
    this.waiting[this.waitingEnd++] = low;
    if (this.waitingEnd === this.waiting.length) this.place();
  }

  get hasRepeats(): boolean {
    this.place();
    return this.repeats > 0;
  }

  /** True for every key that was added twice, and very rarely for another. */
  mayRepeat({ high, low }: RowKey): boolean {
    if (this.waitingEnd > 0) this.place();
    return (this.slots[this.slotOf(high, low)]! & REPEATED) !== 0;
  }

  private place(): void {
    const { slots, waiting, waitingEnd } = this;
    for (let at = 0; at < waitingEnd; at += 2) {
      const slot = this.slotOf(waiting[at]!, waiting[at + 1]!);
      if (slots[slot] !== 0) this.repeats++;
      slots[slot] = slots[slot] === 0 ? (waiting[at]! | TAKEN) & ~REPEATED : slots[slot]! | REPEATED;
    }
    this.waitingEnd = 0;
  }

  private slotOf(high: number, low: number): number {
    const { slots } = this;
    let slot = (low & 0x7fffffff) % slots.length;
    while (slots[slot] !== 0 && slots[slot]! >> 2 !== high >> 2) slot = slot + 1 === slots.length ? 0 : slot + 1;
    return slot;
  }
}
