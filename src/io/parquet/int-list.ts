/** A list of integers that grows, and keeps its memory when it is cleared. */
export class IntList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }
}
