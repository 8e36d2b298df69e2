import type { Place, Warning } from "../core/errors.ts";
import { listed } from "../core/wording.ts";

export const MOST_PLACES = 50;

/** Counts one kind of irregularity, and remembers where the first few were. */
export class Tally {
  count = 0;
  readonly places: Place[] = [];

  /** `row` counts from 0. */
  add(line: number, row?: number): void {
    if (this.count++ < MOST_PLACES) this.places.push(row === undefined ? { line } : { line, row: row + 1 });
  }

  /** No warning when nothing was counted. `describe` gets the count, and text such as "lines 3 and 9". */
  warnings(code: string, describe: (count: number, lines: string) => string, remedy?: Warning["remedy"]): Warning[] {
    const { count, places } = this;
    if (count === 0) return [];
    const lines = `${count === 1 ? "line" : "lines"} ${listed(
      places.map(({ line }) => String(line)),
      count,
      3,
    )}`;
    return [{ code, message: describe(count, lines), line: places[0]!.line, count, places, ...(remedy && { remedy }) }];
  }
}
