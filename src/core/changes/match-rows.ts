import type { OldAndNew } from "../compare/types.ts";
import type { Job } from "../job.ts";
import { ROW_WORDS } from "./hash-rows.ts";

/** Rows count from 0, and every list is in the order of its file. */
export interface RowMatch {
  added: Int32Array;
  removed: Int32Array;
  /** Pairs, in the order of the new file. */
  changed: OldAndNew<Int32Array>;
  unchanged: number;
  keyless: OldAndNew<number>;
}

/** The first two rows of one file that have the same key. */
export interface RepeatedKey {
  side: keyof OldAndNew<unknown>;
  rows: [number, number];
  /** The rows whose key an earlier row has. */
  count: number;
}

const CHECKPOINT_ROWS = 1 << 14;

/** Joins the rows of two files by the hashes of their keys. */
export async function matchRows(hashes: OldAndNew<Int32Array>, job: Job): Promise<RowMatch | RepeatedKey> {
  const [olds, news] = [hashes.old, hashes.new];
  const [oldCount, newCount] = [olds.length / ROW_WORDS, news.length / ROW_WORDS];
  /** Open addressing. A slot holds an old row plus one, or for an added key the complement of its new row. */
  const slots = new Int32Array(Math.ceil(1.3 * (oldCount + newCount)) + 1);
  const slotOf = (low: number, high: number): number => {
    for (let slot = (low >>> 1) % slots.length; ; slot = slot + 1 === slots.length ? 0 : slot + 1) {
      const held = slots[slot]!;
      if (held === 0) return slot;
      const own = held > 0 ? olds : news;
      const at = ROW_WORDS * (held > 0 ? held - 1 : ~held);
      if (own[at] === low && own[at + 1] === high) return slot;
    }
  };
  const keyless = { old: 0, new: 0 };
  let repeated: RepeatedKey | undefined;

  /** `place` takes a row and its key's slot, and gives the earlier row of this file that has the key, or -1. */
  const placeAll = async (
    side: keyof OldAndNew<unknown>,
    place: (row: number, slot: number) => number,
  ): Promise<void> => {
    const own = hashes[side];
    const count = own.length / ROW_WORDS;
    for (let row = 0; row < count; row++) {
      if (row % CHECKPOINT_ROWS === 0)
        await job.checkpoint({
          task: "Matching keys",
          done: (side === "old" ? row : oldCount + row) / (oldCount + newCount),
        });
      const low = own[ROW_WORDS * row]!;
      const high = own[ROW_WORDS * row + 1]!;
      if (low === 0 && high === 0) keyless[side]++;
      else {
        const earlier = place(row, slotOf(low, high));
        if (earlier >= 0) (repeated ??= { side, rows: [earlier, row], count: 0 }).count++;
      }
    }
  };

  /** For each old row: its new row plus one, -1 while it has none, and 0 if it has no key. */
  const partners = new Int32Array(oldCount);
  await placeAll("old", (row, slot) => {
    if (slots[slot] !== 0) return slots[slot]! - 1;
    slots[slot] = row + 1;
    return (partners[row] = -1);
  });
  if (repeated) return repeated;

  const [added, changedOld, changedNew]: [number[], number[], number[]] = [[], [], []];
  let unchanged = 0;
  await placeAll("new", (row, slot) => {
    const held = slots[slot]!;
    if (held < 0) return ~held;
    if (held === 0) {
      slots[slot] = ~row;
      added.push(row);
      return -1;
    }
    if (partners[held - 1]! > 0) return partners[held - 1]! - 1;
    partners[held - 1] = row + 1;
    const from = ROW_WORDS * (held - 1);
    const to = ROW_WORDS * row;
    if (olds[from + 2] === news[to + 2] && olds[from + 3] === news[to + 3]) unchanged++;
    else {
      changedOld.push(held - 1);
      changedNew.push(row);
    }
    return -1;
  });
  if (repeated) return repeated;

  const removed: number[] = [];
  for (let row = 0; row < oldCount; row++) if (partners[row]! < 0) removed.push(row);
  return {
    added: new Int32Array(added),
    removed: new Int32Array(removed),
    changed: { old: new Int32Array(changedOld), new: new Int32Array(changedNew) },
    unchanged,
    keyless,
  };
}
