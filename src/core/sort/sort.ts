import { folded } from "../filter/fold.ts";
import type { Job } from "../job.ts";
import { RowSet } from "../rows/row-set.ts";
import { stateOf } from "../table/reindex.ts";
import { valueReader } from "../table/read-values.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { isOrdered, type ValueReading } from "../values/reading.ts";
import { type Keys, TextKey, writeNumberKey } from "./keys.ts";
import { Ranker, type Rows } from "./ranker.ts";
import { inSlices, partOf } from "./slices.ts";

export interface Sort {
  column: number;
  descending: boolean;
}

/** What a sort may hold in memory. Text that needs more takes more passes over the file. */
const LIMITS = { keyWords: 30e6, texts: 2 ** 14, characters: 2 ** 23 };

/** A column's rows in ascending order: its values, then the cells that do not fit its type, then the missing ones. */
export interface SortedColumn {
  rows: Uint32Array;
  /** The positions at which a run of equal cells starts. */
  runStarts: RowSet;
  valuesEnd: number;
  misfitsEnd: number;
}

/** Visits some rows' cells until `visit` returns false, and says whether it got through them all. */
type Pass = (rows: Rows, job: Job, visit: (cells: ColumnCells, at: number, row: number) => unknown) => Promise<boolean>;

const passOver =
  (table: Table, column: number): Pass =>
  async ({ set }, job, visit) => {
    for await (const { firstRow, rowCount, columns } of scan(table, { columns: [column], job, task: "Sorting" })) {
      for (let at = 0; at < rowCount; at++)
        if (set.has(firstRow + at) && visit(columns[0]!, at, firstRow + at) === false) return false;
    }
    return true;
  };

/** Keys the rows by their place among the distinct texts, unless there are too many of those. */
async function listedKeys(pass: Pass, rows: Rows, keys: Keys, job: Job, limits: typeof LIMITS): Promise<boolean> {
  const [ids, plane] = [new Map<string, number>(), keys.plane(0)];
  let [slot, characters] = [0, 0];
  const isListed = await pass(rows, job, (cells, at) => {
    const text = cells.text(at);
    let id = ids.get(text);
    if (id === undefined) {
      ids.set(text, (id = ids.size));
      characters += text.length;
    }
    plane[slot++] = id;
    return ids.size <= limits.texts && characters <= limits.characters;
  });
  if (!isListed) return false;
  const texts = [...ids.keys()].map(folded);
  const places = new Map(texts.toSorted().map((text, place) => [text, place]));
  const placeOf = Uint32Array.from(texts, (text) => places.get(text)!);
  await inSlices(partOf(job, 1, 1), rows.count, (start, end) => {
    for (let at = start; at < end; at++) plane[at] = placeOf[plane[at]!]!;
  });
  return true;
}

/** Each round reads as much more of the tied rows' text as fits in memory. */
async function rankTexts(pass: Pass, ranker: Ranker, all: Rows, job: Job, limits: typeof LIMITS): Promise<void> {
  const key = new TextKey();
  for (let rows = all, from = 0, left = 1; rows.count > 1; left /= 4) {
    const round = partOf(job, 1 - left, 1 - left / 4);
    const [reading, splitting] = [partOf(round, 0, 0.6), partOf(round, 0.6, 1)];
    const listed = ranker.newKeys(rows.count);
    if (await listedKeys(pass, rows, listed, reading, limits))
      return void (await ranker.split(rows, listed, splitting));
    const [keys, cut] = [ranker.newKeys(rows.count), new RowSet(rows.count)];
    let slot = 0;
    await pass(rows, reading, (cells, at) => {
      key.read(cells, at);
      if (key.write(keys, slot, from)) cut.add(slot);
      slot++;
    });
    from += 4 * keys.mostPlanes;
    rows = await ranker.split(rows, keys, splitting, cut);
  }
}

/** Ranks the cells that can be read as numbers or dates, and returns the other rows, ranked after them. */
async function rankValues(pass: Pass, ranker: Ranker, rows: Rows, reading: ValueReading, job: Job): Promise<Rows> {
  const [read, keys] = [valueReader(reading), ranker.newKeys(rows.count)];
  const [values, misfits] = [noRows(ranker.ranks.length), noRows(ranker.ranks.length)];
  await pass(rows, partOf(job, 0, 0.6), (cells, at, row) => {
    const value = read(cells, at) ?? NaN;
    if (!Number.isNaN(value)) writeNumberKey(keys, values.count, value);
    add(Number.isNaN(value) ? misfits : values, row);
  });
  await ranker.split(values, keys, partOf(job, 0.6, 1));
  misfits.set.forEach((row) => (ranker.ranks[row] = values.count));
  return misfits;
}

const noRows = (rowCount: number): Rows => ({ set: new RowSet(rowCount), count: 0 });

function add(rows: Rows, row: number): void {
  rows.set.add(row);
  rows.count++;
}

/** A stable sort of all rows, dropped ones too. Text is compared without case and accents. */
export async function sortColumn(
  table: Table,
  column: number,
  reading: ValueReading | undefined,
  job: Job,
  limits = LIMITS,
): Promise<SortedColumn> {
  const { rowCount, index } = table;
  const [pass, ranker] = [passOver(table, column), new Ranker(rowCount, limits.keyWords)];
  const present = noRows(rowCount);
  await inSlices(partOf(job, 0, 0.05), rowCount, (start, end) => {
    for (let row = start; row < end; row++) if (stateOf(index, row, column) === "present") add(present, row);
  });
  const isTyped = reading !== undefined && isOrdered(reading.type);
  const texts = isTyped ? await rankValues(pass, ranker, present, reading, partOf(job, 0.05, 0.8)) : present;
  await rankTexts(pass, ranker, texts, partOf(job, isTyped ? 0.8 : 0.05, 0.95), limits);

  const { ranks, spares } = ranker;
  const [rows, placed, runStarts] = [spares[0], spares[1].fill(0), new RowSet(rowCount)];
  await inSlices(partOf(job, 0.95, 1), rowCount, (start, end) => {
    for (let row = start; row < end; row++) {
      const rank = present.set.has(row) ? ranks[row]! : present.count;
      runStarts.add(rank);
      rows[rank + placed[rank]!++] = row;
    }
  });
  return { rows, runStarts, valuesEnd: present.count - texts.count, misfitsEnd: present.count };
}

/** The descending order. Equal cells keep their file order, and misfits and missing cells stay at the end. */
export async function descendingRows(sorted: SortedColumn, job: Job): Promise<Uint32Array> {
  const { rows, runStarts, valuesEnd, misfitsEnd } = sorted;
  const turned = rows.slice();
  let [runStart, runEnd] = [0, 0];
  await inSlices(job, misfitsEnd, (start, end) => {
    for (let at = start; at < end; at++) {
      if (at === runEnd) for (runStart = runEnd++; runEnd < misfitsEnd && !runStarts.has(runEnd);) runEnd++;
      turned[(at < valuesEnd ? valuesEnd : valuesEnd + misfitsEnd) - runEnd + at - runStart] = rows[at]!;
    }
  });
  return turned;
}
