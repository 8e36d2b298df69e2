import { bothSides, type OldAndNew } from "../../core/compare/types.ts";
import type { ReadColumn } from "../../core/changes/hash-rows.ts";
import { likelyKeys } from "../../core/changes/likely-keys.ts";
import { matchRows, type RepeatedKey, type RowMatch } from "../../core/changes/match-rows.ts";
import { type KnownColumn, sharedReadings } from "../../core/changes/shared-readings.ts";
import { pairColumns } from "../../core/compare/pair-columns.ts";
import { LacunaError } from "../../core/errors.ts";
import { closestHint, columnFinder } from "../../core/names.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { formatCount, listed, plural, quoted } from "../../core/wording.ts";
import { startJob } from "../job.ts";
import { RowChanges } from "./row-changes.ts";
import { askBoth, type SideName, type Sides, type Watch } from "./sides.ts";

type Pair = OldAndNew<KnownColumn>;

/** The hashes of this many changed cells are held at once, in 64 MB for each file. More take further passes. */
const CELLS_AT_ONCE = 8_000_000;

const readColumns = (pairs: readonly Pair[], side: SideName): ReadColumn[] =>
  pairs.map((pair) => ({ column: pair[side].column, reading: sharedReadings(pair)[side] }));

async function columnsOf(sides: Sides, watch: Watch) {
  const files = await askBoth(sides, "keyableColumns", () => ({}), watch);
  const places = pairColumns(bothSides(files, ({ columns }) => columns.map(({ name }) => name)));
  return { files, pairs: places.map((at) => ({ old: files.old.columns[at.old]!, new: files.new.columns[at.new]! })) };
}

async function match(sides: Sides, key: Pair[], values: Pair[], watch: Watch): Promise<RowMatch | RepeatedKey> {
  const argsOf = (side: SideName) => ({ key: readColumns(key, side), values: readColumns(values, side) });
  return matchRows(await askBoth(sides, "rowHashes", argsOf, watch), startJob(watch.signal, watch.onProgress));
}

function findKey(sides: Sides, { files, pairs }: Awaited<ReturnType<typeof columnsOf>>, name: string): Pair {
  // A column that is read under an alias has the recipe's name.
  const aliased = sides.new.request.recipe.columns?.find(
    ({ aliases = [] }) => columnFinder(aliases)(name) !== undefined,
  );
  const names = aliased ? [name, aliased.name] : [name];
  const placeIn = (among: string[]): number | undefined =>
    names.map(columnFinder(among)).find((at) => at !== undefined);
  const place = placeIn(pairs.map((pair) => pair.new.name)) ?? placeIn(pairs.map((pair) => pair.old.name));
  if (place !== undefined) return pairs[place]!;
  const ownNames = (side: SideName): string[] => files[side].columns.map((column) => column.name);
  const side = placeIn(ownNames("old")) === undefined ? "old" : "new";
  throw new LacunaError(
    "unknown-column",
    `The key ${quoted(name)} is no column of ${sides[side].name}. ${closestHint(name, ownNames(side))}.`,
  );
}

async function refusal(sides: Sides, key: Pair[], { side, rows, count }: RepeatedKey): Promise<LacunaError> {
  const { engine, request, name } = sides[side];
  const cells = await engine.query("fileCells", { ...request, rows, columns: key.map((pair) => pair[side].column) });
  const [first, second] = cells.map((row) => row.map((cell) => quoted(cell ?? "")).join(", "));
  const have = first === second ? `both have ${first}` : `have ${first} and ${second}, which are the same value`;
  return new LacunaError(
    "repeated-key",
    `The key ${listed(key.map((pair) => quoted(pair.new.name)))} is not unique in ${name}: rows ${formatCount(rows[0] + 1)} and ` +
      `${formatCount(rows[1] + 1)} ${have}${count > 1 ? `, and ${plural(count, "row")} in all repeat an earlier key` : ""}. ` +
      "Add a column to the key, or choose another.",
  );
}

/** For each of these columns, the changed rows in which it differs, by their place among the changed rows. */
async function changedCells(sides: Sides, { changed }: RowMatch, values: Pair[], watch: Watch) {
  const count = changed.new.length;
  const found = values.map(() => ({ places: new RowSet(count), count: 0 }));
  const width = Math.max(1, Math.floor(CELLS_AT_ONCE / count));
  const job = startJob(watch.signal);
  for (let first = 0; count > 0 && first < values.length; first += width) {
    const some = values.slice(first, first + width);
    const argsOf = (side: SideName) => ({ rows: changed[side], values: readColumns(some, side) });
    const { old: olds, new: news } = await askBoth(sides, "cellHashes", argsOf, watch);
    for (let column = 0; column < some.length; column++) {
      const own = found[first + column]!;
      for (let place = 0, at = 2 * column; place < count; place++, at += 2 * some.length) {
        if (olds[at] === news[at] && olds[at + 1] === news[at + 1]) continue;
        own.places.add(place);
        own.count++;
      }
      await job.checkpoint({ task: "", done: 0 });
    }
  }
  return found;
}

/** The column that names each row's file is no data, and would differ in every row. */
const othersOf = (sides: Sides, pairs: Pair[], key: Pair[]): Pair[] =>
  pairs.filter((pair) => !key.includes(pair) && pair.new.name !== sides.new.request.recipe.read?.sourceColumn);

async function compareBy(
  sides: Sides,
  pairs: Pair[],
  key: Pair[],
  watch: Watch,
  known?: RowMatch,
): Promise<RowChanges> {
  const values = othersOf(sides, pairs, key);
  const matched = known ?? (await match(sides, key, values, watch));
  if ("side" in matched) throw await refusal(sides, key, matched);
  const cells = await changedCells(sides, matched, values, watch);
  return new RowChanges(
    sides,
    key,
    values.map((pair, at) => ({ ...pair, ...cells[at]! })),
    matched,
  );
}

/**
 * Matches the rows of two files by a key, and compares them by value in the columns that both have. It refuses a key that
 * repeats, and leaves out the rows that have none.
 */
export async function compareByKey(sides: Sides, names: readonly string[], watch: Watch = {}): Promise<RowChanges> {
  const columns = await columnsOf(sides, watch);
  return compareBy(sides, columns.pairs, [...new Set(names.map((name) => findKey(sides, columns, name)))], watch);
}

/** The names of the columns that both files have. */
export const sharedNames = async (sides: Sides, watch: Watch = {}): Promise<string[]> =>
  (await columnsOf(sides, watch)).pairs.map((pair) => pair.new.name);

/** Compares by the likeliest key that is unique in both files and matches some of their rows, or else is unique at least. */
export async function compareBySuggestedKey(sides: Sides, watch: Watch = {}): Promise<RowChanges | undefined> {
  const { files, pairs } = await columnsOf(sides, watch);
  let unique: Pair[] | undefined;
  for (const [place, key] of likelyKeys(pairs, { old: files.old.rows, new: files.new.rows }).entries()) {
    // The first guess is usually right, so its pass reads the other columns too.
    const matched = await match(sides, key, place === 0 ? othersOf(sides, pairs, key) : [], watch);
    if ("side" in matched) continue;
    if (matched.unchanged + matched.changed.new.length > 0)
      return compareBy(sides, pairs, key, watch, place === 0 ? matched : undefined);
    unique ??= key;
  }
  return unique && compareBy(sides, pairs, unique, watch);
}
