import { sum } from "../collections.ts";
import { type ColumnValues, valueIdOf } from "./column-values.ts";

/** Rows in order of their value in one column. The rows of group `g` are from `starts[g]` up to `starts[g + 1]`. */
export interface Groups {
  rows: Int32Array;
  starts: Int32Array;
}

/** The groups of two rows or more. With `mostRows`, whole groups from all over the column, each cut to a tenth of that. */
export function groupsOf(by: ColumnValues, mostRows = Infinity): Groups {
  const sizes = by.values.map(({ count }) => (count < 2 ? 0 : Math.min(count, Math.ceil(mostRows / 10))));
  const stride = Math.max(1, Math.floor(sum(sizes) / mostRows));
  const starts = new Int32Array(sizes.length + 1);
  sizes.forEach((size, group) => (starts[group + 1] = starts[group]! + (group % stride === 0 ? size : 0)));
  const [rows, next] = [new Int32Array(starts.at(-1)!), starts.slice()];
  for (let row = 0, left = rows.length; left > 0; row++) {
    const group = valueIdOf(by, row);
    if (group < 0 || next[group] === starts[group + 1]) continue;
    rows[next[group]!++] = row;
    left--;
  }
  return { rows, starts };
}

/** How one column's values fall in each group. */
export interface Vote {
  /** For each group: its commonest value or -1, the rows that have that value, and those that have any. */
  winners: Int32Array;
  wins: Int32Array;
  sizes: Int32Array;
}

export function voteOf({ rows, starts }: Groups, column: ColumnValues): Vote {
  const count = starts.length - 1;
  const vote = { winners: new Int32Array(count).fill(-1), wins: new Int32Array(count), sizes: new Int32Array(count) };
  const tallies = new Int32Array(column.values.length);
  for (let group = 0; group < count; group++) {
    for (let at = starts[group]!; at < starts[group + 1]!; at++) {
      const value = valueIdOf(column, rows[at]!);
      if (value < 0) continue;
      vote.sizes[group]!++;
      if (++tallies[value]! <= vote.wins[group]!) continue;
      vote.wins[group] = tallies[value]!;
      vote.winners[group] = value;
    }
    for (let at = starts[group]!; at < starts[group + 1]!; at++) {
      const value = valueIdOf(column, rows[at]!);
      if (value >= 0) tallies[value] = 0;
    }
  }
  return vote;
}
