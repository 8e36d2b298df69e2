/** Some of a table's rows, one bit each. */
export class RowSet {
  private readonly words: Uint32Array;

  constructor(rowCount: number) {
    this.words = new Uint32Array(Math.ceil(rowCount / 32));
  }

  static of(rowCount: number, rows: Iterable<number>): RowSet {
    const set = new RowSet(rowCount);
    for (const row of rows) set.add(row);
    return set;
  }

  add(row: number): void {
    this.words[row >>> 5]! |= 1 << (row & 31);
  }

  has(row: number): boolean {
    return ((this.words[row >>> 5]! >>> (row & 31)) & 1) === 1;
  }

  /** The rows that are in both. */
  and(other: RowSet): RowSet {
    const both = new RowSet(32 * this.words.length);
    for (let word = 0; word < both.words.length; word++) both.words[word] = this.words[word]! & other.words[word]!;
    return both;
  }

  without(other: RowSet): RowSet {
    const rest = new RowSet(32 * this.words.length);
    for (let word = 0; word < rest.words.length; word++) rest.words[word] = this.words[word]! & ~other.words[word]!;
    return rest;
  }

  /** The rows of a table that are not in it. */
  others(rowCount: number): RowSet {
    const rest = new RowSet(rowCount);
    for (let row = 0; row < rowCount; row++) if (!this.has(row)) rest.add(row);
    return rest;
  }

  /** The rows that are in either. */
  or(other: RowSet): RowSet {
    const either = new RowSet(32 * this.words.length);
    for (let word = 0; word < either.words.length; word++) either.words[word] = this.words[word]! | other.words[word]!;
    return either;
  }

  /** `start` and `end` must be multiples of 32, or the end of the table. */
  forEach(visit: (row: number) => void, start = 0, end = 32 * this.words.length): void {
    const { words } = this;
    for (let word = start / 32; 32 * word < end; word++) {
      for (let bits = words[word]! | 0; bits !== 0; bits &= bits - 1) visit(32 * word + 31 - Math.clz32(bits & -bits));
    }
  }
}
