import { sumBy, totalCount } from "../../collections.ts";
import { type Rate, rateOf } from "../../groups/evidence.ts";
import type { ValueCount } from "../../profile/types.ts";
import { formatPercent, listed, plural, quoted } from "../../wording.ts";
import { bothSides, type OldAndNew } from "../types.ts";
import {
  type ColumnFinding,
  type ColumnPair,
  isBeyondChance,
  LEAST_SHARE,
  roseOrFell,
  shareChart,
  shiftOf,
} from "./judge.ts";
import { continuesSeries, turnsOver } from "./moving-on.ts";

/** A column holds categories if few of its cells are the only one with their value, and a value has this many cells. */
const CATEGORIES = { mostSingles: 0.05, leastCellsEach: 5 };
/** The share that one category must gain or lose. */
const LEAST_SHIFT = 0.1;
const MOST_NAMED = 3;
/** With more values than this, a column lists ids and not codes. A further id of the usual form needs this share to be news. */
const IDS = { leastValues: 100, leastShare: 0.02 };

type Counts = OldAndNew<ValueCount[]>;

interface Category {
  label: string;
  rates: OldAndNew<Rate>;
}

/** The share of values that occur once, which is about the share of unseen values in another sample (Good and Turing). */
const singlesOf = (counts: readonly ValueCount[]): Rate => ({
  hits: counts.filter(({ count }) => count === 1).length,
  rows: totalCount(counts),
});

export const holdsCategories = (counts: readonly ValueCount[]): boolean =>
  rateOf(singlesOf(counts)) <= CATEGORIES.mostSingles &&
  totalCount(counts) >= CATEGORIES.leastCellsEach * counts.length;

/** Equal for two spellings of one value. Signs such as those of `A+` and `<5` are part of the value. */
const plainSpelling = (value: string): string =>
  value
    .normalize("NFD")
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "")
    .replace(/\p{M}|\s|(?<=\p{L})\.|(?<=\p{L})[-_](?=[\p{L}\d])/gu, "");

function categoriesOf(counts: Counts, keyOf: (value: string) => string): Category[] {
  const cells = bothSides(counts, totalCount);
  const categories = new Map<string, Category>();
  for (const side of ["new", "old"] as const) {
    for (const { value, count } of counts[side]) {
      const key = keyOf(value);
      if (!categories.has(key))
        categories.set(key, { label: value, rates: bothSides(cells, (rows) => ({ hits: 0, rows })) });
      categories.get(key)!.rates[side].hits += count;
    }
  }
  return [...categories.values()].toSorted((a, b) => shiftOf(b.rates) - shiftOf(a.rates));
}

const together = (categories: readonly Category[], side: "old" | "new"): number =>
  sumBy(categories, ({ rates }) => rates[side].hits);

const onlyIn = (categories: readonly Category[], side: "old" | "new"): Category[] =>
  categories.filter(({ rates }) => rates[side === "old" ? "new" : "old"].hits === 0);

const named = (categories: readonly Category[]): string =>
  listed(
    categories.map(({ label }) => quoted(label)),
    categories.length,
    MOST_NAMED,
  );

/** Of values that only `side` has, those that are too common to have been missed on the other, or all if together they are. */
function beyondChance(own: Category[], counts: Counts, side: "old" | "new", needed: number): Category[] {
  const [other, rows] = [counts[side === "old" ? "new" : "old"], totalCount(counts[side])];
  const [all, expected] = [{ hits: together(own, side), rows }, singlesOf(other)];
  const areTooMany =
    rateOf(all) > 3 * rateOf(expected) && isBeyondChance({ old: expected, new: all }, needed + Math.log(other.length));
  const found = areTooMany ? own : own.filter(({ rates }) => isBeyondChance(rates, needed + Math.log(other.length)));
  return together(found, side) >= LEAST_SHARE * rows ? found : [];
}

function oneSidedFinding(pair: ColumnPair, found: Category[], side: "old" | "new"): ColumnFinding | undefined {
  if (found.length === 0) return;
  const [name, size] = [quoted(pair.new.name), together(found, side) / found[0]!.rates[side].rows];
  return {
    kind: side === "new" ? "new-values" : "lost-values",
    message:
      side === "new"
        ? `${name} has ${plural(found.length, "new value")} in ${formatPercent(size)} of its cells: ${named(found)}.`
        : `${name} no longer has ${named(found)}, which filled ${formatPercent(size)} of its cells.`,
    size,
    chart: shareChart(found),
  };
}

function spellingFinding(pair: ColumnPair, counts: Counts): ColumnFinding | undefined {
  const oldSpellings = new Map(counts.old.toReversed().map(({ value }) => [plainSpelling(value), value]));
  const spellings = categoriesOf(counts, String);
  const respelled = onlyIn(spellings, "new").filter(({ label }) => oldSpellings.has(plainSpelling(label)));
  const found = beyondChance(respelled, counts, "new", pair.needed);
  if (found.length === 0) return;
  const oldOf = (label: string): string => oldSpellings.get(plainSpelling(label))!;
  const isCase = found.every(({ label }) => label.toLowerCase() === oldOf(label).toLowerCase());
  const [{ label }, size] = [found[0]!, together(found, "new") / totalCount(counts.new)];
  return {
    kind: "format",
    message: `The ${isCase ? "letter case" : "spelling"} of ${quoted(pair.new.name)} changed in ${formatPercent(size)} of its values, as from ${quoted(oldOf(label))} to ${quoted(label)}.`,
    size,
    chart: shareChart(
      found.slice(0, 2).flatMap((each) => [spellings.find((old) => old.label === oldOf(each.label))!, each]),
    ),
  };
}

/** Among the values that both sides have, so that a new value is not reported again as a fall of the others. */
function mixFinding(pair: ColumnPair, categories: Category[]): ColumnFinding | undefined {
  const shared = categories.filter(({ rates }) => rates.old.hits > 0 && rates.new.hits > 0);
  const [oldCells, newCells] = [together(shared, "old"), together(shared, "new")];
  const moved = shared.find(({ rates }) => {
    const among = { old: { ...rates.old, rows: oldCells }, new: { ...rates.new, rows: newCells } };
    return (
      Math.min(shiftOf(among), shiftOf(rates)) >= LEAST_SHIFT &&
      isBeyondChance(among, pair.needed + Math.log(shared.length))
    );
  });
  if (!moved) return;
  const shares = bothSides(moved.rates, rateOf);
  return {
    kind: "distribution",
    message: `The share of ${quoted(moved.label)} in ${quoted(pair.new.name)} ${roseOrFell(shares)} from ${formatPercent(shares.old)} to ${formatPercent(shares.new)}.`,
    size: shiftOf(moved.rates),
    chart: shareChart(shared),
  };
}

/** New, lost and respelled values, and a change in the shares of the others. */
export function categoryFindings(pair: ColumnPair, counts: Counts): (ColumnFinding | undefined)[] {
  const categories = categoriesOf(counts, plainSpelling);
  const [gone, come] = [onlyIn(categories, "old"), onlyIn(categories, "new")];
  const labels = (own: Category[]): string[] => own.map(({ label }) => label);
  const isReplaced =
    2 * together(come, "new") > totalCount(counts.new) && 2 * together(gone, "old") > totalCount(counts.old);
  if (isReplaced && labels(come).every(continuesSeries(labels(gone)))) return [];

  const areIds = counts.old.length > IDS.leastValues;
  const isNextId = continuesSeries(areIds ? counts.old.map(({ value }) => value) : []);
  const isTurnover = gone.length + come.length < categories.length && turnsOver(labels(gone), labels(come));
  if (isTurnover && !areIds) return [spellingFinding(pair, counts)];
  const isLarge = ({ rates }: Category): boolean => shiftOf(rates) >= IDS.leastShare;
  const news = come.filter((each) => isLarge(each) || !(isTurnover || isNextId(each.label)));
  return [
    spellingFinding(pair, counts),
    oneSidedFinding(pair, beyondChance(news, counts, "new", pair.needed), "new"),
    oneSidedFinding(pair, beyondChance(isTurnover ? gone.filter(isLarge) : gone, counts, "old", pair.needed), "old"),
    mixFinding(pair, categories),
  ];
}
