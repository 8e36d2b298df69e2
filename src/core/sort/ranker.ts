import type { Job } from "../job.ts";
import { RowSet } from "../rows/row-set.ts";
import { Keys } from "./keys.ts";
import { radixSort } from "./radix.ts";
import { inSlices, partOf } from "./slices.ts";

/** Some rows. A row's slot is its place among them, in file order. */
export interface Rows {
  set: RowSet;
  count: number;
}

/** Ranks rows in rounds, each of which splits the ties of the last. All rounds share one set of arrays. */
export class Ranker {
  /** For each row, how many rows come before it and its equals. */
  readonly ranks: Uint32Array;
  /** Free for other use once the ranks are final. */
  readonly spares: [Uint32Array, Uint32Array];
  private readonly pool: Int32Array;
  private isFirstRound = true;

  constructor(rowCount: number, keyWords: number) {
    this.ranks = new Uint32Array(rowCount);
    this.spares = [new Uint32Array(rowCount), new Uint32Array(rowCount)];
    this.pool = new Int32Array(Math.max(3 * rowCount, Math.min(keyWords, 32 * rowCount)));
  }

  /** Room for the keys of one round. After the first, the pool starts with the ranks that the rows have so far. */
  newKeys(count: number): Keys {
    return new Keys(this.pool.subarray(this.isFirstRound ? 0 : count), count);
  }

  /** Orders tied rows by their keys. It returns those that still tie, where one of them has a `cut` key. */
  async split(rows: Rows, keys: Keys, job: Job, cut?: RowSet): Promise<Rows> {
    const { ranks, spares } = this;
    const { set, count } = rows;
    // At first every rank is 0, so the ranks themselves serve, and the keys have the whole pool.
    const before = this.isFirstRound ? new Int32Array(ranks.buffer, 0, count) : this.pool.subarray(0, count);
    let next = 0;
    await inSlices(partOf(job, 0, 0), this.isFirstRound ? 0 : ranks.length, (start, end) => {
      for (let row = start; row < end; row++) if (set.has(row)) before[next++] = ranks[row]!;
    });
    this.isFirstRound = false;
    const planes = [before, ...keys.planes];
    const arrays: typeof spares = [spares[0].subarray(0, count), spares[1].subarray(0, count)];
    const [slots, after] = await radixSort(planes, arrays, partOf(job, 0, 0.8));

    const areTied = (a: number, b: number): boolean => {
      for (let at = planes.length - 1; at >= 0; at--) if (planes[at]![a] !== planes[at]![b]) return false;
      return true;
    };
    const unsettled = new RowSet(count);
    let [oldTie, oldRank, tie, marked] = [0, 0, 0, 0];
    await inSlices(partOf(job, 0.8, 1), count, (start, end) => {
      for (let at = start; at < end; at++) {
        const slot = slots[at]!;
        if (!areTied(slot, slots[tie]!)) {
          marked = tie = at;
          if (before[slot] !== oldRank) oldTie = at;
        }
        oldRank = before[slot]!;
        after[slot] = oldRank + tie - oldTie;
        if (cut && at > tie && (marked > tie || cut.has(slot) || cut.has(slots[tie]!)))
          while (marked <= at) unsettled.add(slots[marked++]!);
      }
    });

    const left: Rows = { set: new RowSet(ranks.length), count: 0 };
    next = 0;
    await inSlices(partOf(job, 1, 1), ranks.length, (start, end) => {
      for (let row = start; row < end; row++) {
        if (!set.has(row)) continue;
        ranks[row] = after[next]!;
        if (!unsettled.has(next++)) continue;
        left.set.add(row);
        left.count++;
      }
    });
    return left;
  }
}
