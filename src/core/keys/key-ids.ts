import type { RowKey } from "./row-key.ts";

const CHUNK_BYTES = 1 << 20;
/** For each id: the low half of its hash, and the chunk, start and length of its bytes. */
const ENTRY = 4;

/** Gives distinct keys ids in the order in which they are first seen. It keeps their bytes, so it is exact. */
export class KeyIds {
  size = 0;
  /** Open addressing; a slot holds an id plus one. */
  private slots = new Int32Array(1024);
  private entries = new Int32Array(ENTRY * 512);
  private readonly chunks: Uint8Array[] = [];
  private used = 0;

  /** The id of a new key is the `size` before the call. */
  idOf(key: RowKey): number {
    const { slots, entries } = this;
    let slot = key.low & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const id = slots[slot]! - 1;
      if (entries[ENTRY * id] === key.low && this.holds(id, key)) return id;
    }
    if (this.used + key.end > (this.chunks.at(-1)?.length ?? -1)) {
      this.chunks.push(new Uint8Array(Math.max(CHUNK_BYTES, key.end)));
      this.used = 0;
    }
    const chunk = this.chunks.at(-1)!;
    for (let at = 0; at < key.end; at++) chunk[this.used + at] = key.bytes[at]!;
    const entry = ENTRY * this.size;
    entries[entry] = key.low;
    entries[entry + 1] = this.chunks.length - 1;
    entries[entry + 2] = this.used;
    entries[entry + 3] = key.end;
    this.used += key.end;
    slots[slot] = ++this.size;
    if (2 * this.size === slots.length) this.grow();
    return this.size - 1;
  }

  private holds(id: number, { bytes, end }: RowKey): boolean {
    const { entries } = this;
    if (entries[ENTRY * id + 3] !== end) return false;
    const [chunk, start] = [this.chunks[entries[ENTRY * id + 1]!]!, entries[ENTRY * id + 2]!];
    for (let at = 0; at < end; at++) if (chunk[start + at] !== bytes[at]) return false;
    return true;
  }

  private grow(): void {
    const entries = new Int32Array(2 * this.entries.length);
    entries.set(this.entries);
    const slots = new Int32Array(2 * this.slots.length);
    for (let id = 0; id < this.size; id++) {
      let slot = entries[ENTRY * id]! & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = id + 1;
    }
    [this.entries, this.slots] = [entries, slots];
  }
}
