import { firstWhere } from "../../search.ts";
import { type FillData, Guesses, type Method, NONE } from "../data.ts";
import { splitByGroup } from "./by-group.ts";

/** Known rows with a place in the order, sorted by it. Equal places keep their file order. */
function inOrder(rows: Int32Array, order: Float64Array | null): Int32Array {
  if (!order) return rows;
  const placed = rows.filter((row) => !Number.isNaN(order[row]!));
  const isSorted = placed.every((row, at) => at === 0 || order[placed[at - 1]!]! <= order[row]!);
  return isSorted ? placed : placed.toSorted((a, b) => order[a]! - order[b]! || a - b);
}

/** Gives `guess` each wanted row's known neighbours in its group. Either may be `NONE`. */
const betweenNeighbours =
  (
    guess: (guesses: Guesses, at: number, rows: { before: number; row: number; after: number }, data: FillData) => void,
  ): Method =>
  (data, { known, wanted }) => {
    const { order, groups } = data;
    const rowsOf = splitByGroup(inOrder(known, order), groups);
    const guesses = new Guesses(wanted.length);
    wanted.forEach((row, at) => {
      if (order && Number.isNaN(order[row]!)) return;
      const rows = rowsOf(groups?.[row] ?? 0);
      const next = firstWhere(
        rows.length,
        (place) => ((order && order[rows[place]!]! - order[row]!) || rows[place]! - row) >= 0,
      );
      guess(guesses, at, { before: rows[next - 1] ?? NONE, row, after: rows[next] ?? NONE }, data);
    });
    return guesses;
  };

export const previous = betweenNeighbours((guesses, at, { before }) => (guesses.donors[at] = before));

/** Only between two known values: it does not run on past either end. */
export const linear = betweenNeighbours((guesses, at, { before, row, after }, { numbers, order }) => {
  if (before === NONE || after === NONE) return;
  const [from, here, to] = [order?.[before] ?? before, order?.[row] ?? row, order?.[after] ?? after];
  const share = to > from ? (here - from) / (to - from) : 0.5;
  guesses.numbers[at] = numbers![before]! + share * (numbers![after]! - numbers![before]!);
});
