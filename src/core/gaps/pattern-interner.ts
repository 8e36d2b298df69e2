import { type PatternTable, wordsFor } from "./patterns.ts";

const FIRST_CAPACITY = 64;

function grown(plane: Uint32Array, length: number): Uint32Array {
  const larger = new Uint32Array(length);
  larger.set(plane);
  return larger;
}

/** Gives each distinct pattern an id and counts its rows. Fill the three masks for a row, then call `add`. */
export class PatternInterner {
  readonly missing: Int32Array;
  readonly absent: Int32Array;
  readonly notApplicable: Int32Array;

  private readonly columnCount: number;
  private readonly words: number;
  private size = 0;
  private completeId = -1;
  private missingPlane: Uint32Array;
  private absentPlane: Uint32Array | null = null;
  private notApplicablePlane: Uint32Array | null = null;
  private counts = new Float64Array(FIRST_CAPACITY);
  private hashes: Uint32Array = new Uint32Array(FIRST_CAPACITY);
  /** Open addressing; a slot holds a pattern's id plus one. */
  private slots = new Int32Array(2 * FIRST_CAPACITY);

  constructor(columnCount: number) {
    this.columnCount = columnCount;
    this.words = wordsFor(columnCount);
    this.missing = new Int32Array(this.words);
    this.absent = new Int32Array(this.words);
    this.notApplicable = new Int32Array(this.words);
    this.missingPlane = new Uint32Array(FIRST_CAPACITY * this.words);
  }

  /** Counts rows with the current masks, clears them, and returns the pattern's id. */
  add(rows = 1): number {
    const { words, missing, absent, notApplicable } = this;
    let hash = 0;
    for (let word = 0; word < words; word++) {
      const bits = missing[word]! ^ Math.imul(absent[word]!, 0x85ebca6b) ^ Math.imul(notApplicable[word]!, 0xc2b2ae35);
      hash = Math.imul(hash ^ bits, 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
      hash ^= hash >>> 15;
    }
    const id = this.find(hash);
    this.counts[id]! += rows;
    for (let word = 0; word < words; word++) missing[word] = absent[word] = notApplicable[word] = 0;
    return id;
  }

  /** A quicker `add` for a row that has left the masks empty, as most rows of most files do. */
  addComplete(): number {
    if (this.completeId < 0) return (this.completeId = this.add());
    this.counts[this.completeId]!++;
    return this.completeId;
  }

  table(): PatternTable {
    const length = this.size * this.words;
    return {
      columnCount: this.columnCount,
      words: this.words,
      size: this.size,
      missing: this.missingPlane.subarray(0, length),
      absent: this.absentPlane?.subarray(0, length) ?? null,
      notApplicable: this.notApplicablePlane?.subarray(0, length) ?? null,
      counts: this.counts.subarray(0, this.size),
    };
  }

  private find(hash: number): number {
    const { slots, hashes } = this;
    for (let slot = hash & (slots.length - 1); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const id = slots[slot]! - 1;
      if ((hashes[id]! | 0) === hash && this.matches(id)) return id;
    }
    return this.insert(hash);
  }

  private matches(id: number): boolean {
    const { words, missingPlane, absentPlane, notApplicablePlane } = this;
    for (let word = 0, at = id * words; word < words; word++, at++) {
      if ((missingPlane[at]! | 0) !== this.missing[word]) return false;
      if ((absentPlane === null ? 0 : absentPlane[at]! | 0) !== this.absent[word]) return false;
      if ((notApplicablePlane === null ? 0 : notApplicablePlane[at]! | 0) !== this.notApplicable[word]) return false;
    }
    return true;
  }

  private insert(hash: number): number {
    if (this.size === this.counts.length) this.grow();
    const id = this.size++;
    const length = this.missingPlane.length;
    for (let word = 0, at = id * this.words; word < this.words; word++, at++) {
      this.missingPlane[at] = this.missing[word]!;
      if (this.absent[word] !== 0) (this.absentPlane ??= new Uint32Array(length))[at] = this.absent[word]!;
      if (this.notApplicable[word] !== 0) {
        (this.notApplicablePlane ??= new Uint32Array(length))[at] = this.notApplicable[word]!;
      }
    }
    this.hashes[id] = hash;
    this.place(id);
    return id;
  }

  private place(id: number): void {
    const { slots } = this;
    let slot = this.hashes[id]! & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = id + 1;
  }

  private grow(): void {
    const capacity = 2 * this.counts.length;
    const counts = new Float64Array(capacity);
    counts.set(this.counts);
    this.counts = counts;
    this.hashes = grown(this.hashes, capacity);
    this.missingPlane = grown(this.missingPlane, capacity * this.words);
    this.absentPlane &&= grown(this.absentPlane, capacity * this.words);
    this.notApplicablePlane &&= grown(this.notApplicablePlane, capacity * this.words);
    this.slots = new Int32Array(2 * capacity);
    for (let id = 0; id < this.size; id++) this.place(id);
  }
}
