import type { OldAndNew } from "../compare/types.ts";
import { isNamedAsIdentifier } from "../names.ts";
import type { KnownColumn } from "./shared-readings.ts";

type Pair = OldAndNew<KnownColumn>;

/** Trying a key costs a read of both files. */
const MOST_TRIED = 8;
/** Keys of several columns are made of the first few labels. */
const MOST_LABELS = 6;
/** An estimated count of distinct values may be this share of the true one. */
const ESTIMATE_FLOOR = 0.95;
/** Such a column numbers the lines of a file, and says nothing of which row is which. */
const LINE_NUMBER = /^(index|row|line|column_1|unnamed: 0|__index_level_0__)$/i;

const mostDistinct = ({ distinct, isEstimated }: KnownColumn): number => distinct / (isEstimated ? ESTIMATE_FLOOR : 1);

/** The columns, alone or together, that have enough different values to be a key, the likeliest first. */
export function likelyKeys(pairs: readonly Pair[], rows: OldAndNew<number>): Pair[][] {
  const sides = ["old", "new"] as const;
  const labels = pairs.filter(
    (pair) =>
      !LINE_NUMBER.test(pair.new.name) &&
      sides.every((side) => pair[side].count > 0) &&
      (isNamedAsIdentifier(pair.new.name) || sides.every((side) => pair[side].reading.type !== "number")),
  );
  const isNamed = (pair: Pair): number => Number(isNamedAsIdentifier(pair.new.name));
  const ranked = labels.toSorted((a, b) => isNamed(b) - isNamed(a));
  // A count that happens to differ in every row is no key, unless it stands first.
  const parts = ranked.filter(
    (pair) =>
      isNamed(pair) ||
      pair === pairs[0] ||
      pair.new.reading.type !== "integer" ||
      /year|month|week|day/i.test(pair.new.name),
  );
  const singles = parts.filter((pair) =>
    sides.every((side) => pair[side].count >= 0.9 * rows[side] && mostDistinct(pair[side]) >= pair[side].count),
  );
  const first = parts.filter((pair) => !singles.includes(pair)).slice(0, MOST_LABELS);
  const twos = first.flatMap((second, at) => first.slice(0, at).map((pair) => [pair, second]));
  const threes = twos.flatMap((two) => first.slice(first.indexOf(two[1]!) + 1).map((third) => [...two, third]));
  const hasRoom = (key: Pair[]): boolean =>
    sides.every(
      (side) =>
        key.reduce((room, pair) => room * (mostDistinct(pair[side]) + Number(pair[side].count < rows[side])), 1) >=
        rows[side],
    );
  return [...singles.map((pair) => [pair]), ...[...twos, ...threes].filter(hasRoom)].slice(0, MOST_TRIED);
}
