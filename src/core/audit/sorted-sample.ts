import { firstWhere } from "../search.ts";

/** Numbers in order, for medians that leave one of them out. */
export class SortedSample {
  private readonly values: number[];

  constructor(values: readonly number[] = []) {
    this.values = values.toSorted((a, b) => a - b);
  }

  get size(): number {
    return this.values.length;
  }

  add(value: number): void {
    this.values.splice(this.placeOf(value), 0, value);
  }

  remove(value: number): void {
    this.values.splice(this.placeOf(value), 1);
  }

  /** `own` must be in the sample. NaN when nothing else is. */
  median(own?: number): number {
    const skipped = own === undefined ? Infinity : this.placeOf(own);
    const size = this.values.length - Number(own !== undefined);
    const at = (place: number): number => this.values[place < skipped ? place : place + 1] ?? Number.NaN;
    return size > 0 ? (at((size - 1) >> 1) + at(size >> 1)) / 2 : Number.NaN;
  }

  private placeOf(value: number): number {
    return firstWhere(this.values.length, (at) => this.values[at]! >= value);
  }
}
