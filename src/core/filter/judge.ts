import { LacunaError } from "../errors.ts";
import { CellKey, ValueTable } from "../profile/value-table.ts";
import { compilePattern, type PatternMatcher } from "../recipe/pattern.ts";
import type { RowSet } from "../rows/row-set.ts";
import type { ColumnCells } from "../table/scan.ts";
import { quickReader } from "../values/quick-readers.ts";
import { valueOf, type ValueReading } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";
import { quoted } from "../wording.ts";
import { membership, rangeOf } from "./compare.ts";
import { type FilterCondition, testsOf } from "./condition.ts";
import { folded } from "./fold.ts";

const MOST_REMEMBERED = 50_000;
/** The matcher's time limit is for a batch of about this size. */
const MATCHED_AT_ONCE = 2000;

/** Clears the entries of `passing` for the rows of a batch that fail. It does not read those that already have. */
export type Judge = (cells: ColumnCells, firstRow: number, passing: Uint8Array) => void | Promise<void>;

export const judgeEach =
  (passes: (cells: ColumnCells, row: number, firstRow: number) => boolean): Judge =>
  (cells, firstRow, passing) => {
    for (let row = 0; row < passing.length; row++)
      if (passing[row] === 1 && !passes(cells, row, firstRow)) passing[row] = 0;
  };

/** Knows a repeated value by its bytes, so that only a new one becomes a string and is tested. */
export function judgeDistinct(test: (texts: string[]) => boolean[] | Promise<boolean[]>): Judge {
  const [key, seen] = [new CellKey(), new ValueTable()];
  const verdicts = new Uint8Array(MOST_REMEMBERED);
  /** Gives each row its value's id, or -1, and returns the rows whose values have no verdict yet. */
  const identify = (cells: ColumnCells, passing: Uint8Array, ids: Int32Array): number[] => {
    // All are hashed before any is looked up, so that the look-ups wait for memory together.
    const hashes = new Int32Array(2 * passing.length);
    for (let row = 0; row < passing.length; row++) {
      if (passing[row] === 0) continue;
      cells.locate(row, key);
      key.hash();
      hashes[2 * row] = key.high;
      hashes[2 * row + 1] = key.low;
    }
    const rows: number[] = [];
    for (let row = 0; row < passing.length; row++) {
      if (passing[row] === 0) continue;
      key.high = hashes[2 * row]!;
      key.low = hashes[2 * row + 1]!;
      if ((ids[row] = seen.find(key)) >= 0) continue;
      if (seen.texts.length < MOST_REMEMBERED) ids[row] = seen.add(key, "");
      rows.push(row);
    }
    return rows;
  };
  return async (cells, _, passing) => {
    const ids = new Int32Array(passing.length).fill(-1);
    const rows = identify(cells, passing, ids);
    const texts = rows.map((row) => cells.text(row));
    (await test(texts)).forEach((passes, at) => {
      const row = rows[at]!;
      if (ids[row]! >= 0) verdicts[ids[row]!] = Number(passes);
      else passing[row] = Number(passes);
    });
    for (let row = 0; row < passing.length; row++) if (ids[row]! >= 0) passing[row] = verdicts[ids[row]!]!;
  };
}

function judgeRange(condition: FilterCondition, own: ValueReading): Judge | undefined {
  const range = rangeOf(condition, own);
  if (!range) return undefined;
  const { reading, low, high } = range;
  const [key, readQuickly] = [new CellKey(), quickReader(reading)];
  return judgeEach((cells, row) => {
    key.locate(cells, row);
    let value = readQuickly(key.bytes, key.start, key.end);
    if (Number.isNaN(value)) value = valueOf(trimBlanks(cells.text(row)), reading) ?? Number.NaN;
    return value >= low && value <= high;
  });
}

function judgeText({ in: among, notIn, contains }: FilterCondition, reading: ValueReading): Judge | undefined {
  if (!among && !notIn && contains === undefined) return undefined;
  const [isAmong, isExcluded] = [among, notIn].map((values) => values && membership(values, reading));
  const sought = folded(contains ?? "");
  const passes = (text: string): boolean =>
    (!isAmong || isAmong(text)) && !isExcluded?.(text) && (sought === "" || folded(text).includes(sought));
  return judgeDistinct((texts) => texts.map(passes));
}

function judgePattern({ column, matches }: FilterCondition, match: PatternMatcher): Judge | undefined {
  if (matches === undefined) return undefined;
  if (!compilePattern(matches))
    throw new LacunaError(
      "bad-filter",
      `The pattern ${quoted(matches)} on ${quoted(column)} is not a regular expression.`,
    );
  return judgeDistinct(async (texts) => {
    const verdicts: boolean[] = [];
    for (let at = 0; at < texts.length; at += MATCHED_AT_ONCE) {
      verdicts.push(...(await match(matches, texts.slice(at, at + MATCHED_AT_ONCE))));
    }
    return verdicts;
  });
}

interface Inputs {
  reading: ValueReading;
  invalid: RowSet | null;
  match: PatternMatcher;
}

/** The tests of one condition, the cheapest first. */
export function judgesOf(condition: FilterCondition, { reading, invalid, match }: Inputs): Judge[] {
  const { present, valid } = condition;
  const needsValue = present === true || testsOf(condition).some((test) => test !== "present");
  return [
    present === false && judgeEach((cells, row) => !cells.hasValue(row)),
    needsValue && judgeEach((cells, row) => cells.hasValue(row)),
    valid !== undefined && judgeEach((_, row, firstRow) => (invalid?.has(firstRow + row) ?? false) !== valid),
    judgeRange(condition, reading),
    judgeText(condition, reading),
    judgePattern(condition, match),
  ].filter((judge) => typeof judge === "function");
}
