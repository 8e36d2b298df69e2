import { hasBit } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import type { Profiles } from "../profile/profile.ts";
import { listedText, ValueTable } from "../profile/value-table.ts";
import { sampleRows } from "../rows/sample.ts";
import { isInvalid } from "../rules/invalid-cells.ts";
import { filledRowsOf } from "../table/edits.ts";
import { readRows, scan, type TableBatch } from "../table/scan.ts";
import { keptColumns, keepsColumn, type Table } from "../table/table.ts";
import { placesInOrder } from "../values/order.ts";
import { isOrdered, valueOf } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";
import { type CellReader, codeReader, isPredictor, numberReader } from "./collectors.ts";
import { type Feature, type FillData, NONE } from "./data.ts";
import { type Writer, writerFor } from "./written-as.ts";

/** Models learn from a seeded sample of this many known rows, so that their cost grows only with the gaps. */
const TRAINING_ROWS = 20_000;
const MOST_FEATURES = 200;
/** The features of all gaps are held at once. With very many gaps, fewer columns are read. */
const MOST_FEATURE_CELLS = 24e6;
const EXAMPLES = 1000;

/** The table that a fill starts from, and the way to its columns' profiles. */
export interface FillSource {
  table: Table;
  profilesOf(columns: readonly number[]): Promise<Profiles>;
}

export interface Needs {
  target: number;
  codes: boolean;
  by: readonly number[];
  orderBy: number | undefined;
  features: boolean;
}

export interface Loaded {
  data: FillData;
  /** The remaining rows with an observed, usable value. */
  known: Int32Array;
  /** Undefined when the target is a category. */
  write: Writer | undefined;
  /** The numbers or dates whose spelling `write` follows. */
  examples: string[];
  /** Observed cells that are left out of `known`: no finite number of the column's unit. */
  misfits: number;
  isOrderAlphabetical: boolean;
  /** The values that were read though they look like gaps, with the number of such cells, by column. */
  suspects: Map<number, Map<string, number>>;
}

function rowsWhere(
  { index: { rowPatterns }, keptCounts }: Table,
  test: (row: number, pattern: number) => boolean,
): Int32Array {
  const rows = new Int32Array(rowPatterns.rowCount);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    const pattern = rowPatterns.of(row);
    if (keptCounts[pattern]! > 0 && test(row, pattern)) rows[count++] = row;
  }
  return rows.slice(0, count);
}

/** The remaining rows that have this column's bit set in one plane of the patterns. */
export function rowsLacking(table: Table, column: number, plane: "missing" | "absent" = "missing"): Int32Array {
  const { patterns } = table.index;
  return rowsWhere(table, (_, pattern) => hasBit(patterns[plane], patterns.words, pattern, column));
}

/** The remaining rows that have a valid value here which no step has filled in. */
function observedRows(table: Table, column: number): Int32Array {
  const { patterns } = table.index;
  const hasValue = Uint8Array.from(patterns.counts, (_, pattern) =>
    Number(
      !hasBit(patterns.missing, patterns.words, pattern, column) &&
        !hasBit(patterns.notApplicable, patterns.words, pattern, column) &&
        !hasBit(patterns.invalid ?? null, patterns.words, pattern, column),
    ),
  );
  const filled = filledRowsOf(table, column);
  return rowsWhere(table, (row, pattern) => hasValue[pattern] === 1 && !filled?.has(row));
}

function standardise(values: Float64Array): void {
  let [count, sum, squares] = [0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    count++;
    sum += values[at]!;
  }
  const mean = sum / count;
  for (let at = 0; at < values.length; at++) squares += (values[at]! - mean) ** 2 || 0;
  const spread = Math.sqrt(squares / count) || 1;
  for (let at = 0; at < values.length; at++) values[at] = (values[at]! - mean) / spread;
}

/** One group for each combination of keys. */
function combined(keys: readonly Int32Array[]): Int32Array {
  return keys.reduce((groups, next) => {
    const ids = new Map<number, number>();
    return groups.map((group, row) => {
      if (group === NONE || next[row] === NONE) return NONE;
      const pair = group * next.length + next[row]!;
      if (!ids.has(pair)) ids.set(pair, ids.size);
      return ids.get(pair)!;
    });
  });
}

interface Collection {
  column: number;
  reader: CellReader;
  into: Int32Array | Float64Array;
  /** Where each row's value goes, when not every row is wanted. */
  slots?: Int32Array;
  /** Cells that earlier steps filled are read too. */
  takesFilled?: boolean;
}

/** Reads the valid cells. For each collection, it returns how often it has taken in each suspected gap. */
async function collect(
  table: Table,
  collections: readonly Collection[],
  profiles: Profiles,
  job: Job,
  onBatch: (batch: TableBatch) => void,
): Promise<Map<string, number>[]> {
  const columns = collections.map(({ column }) => column);
  const skipped = collections.map(({ column, takesFilled }) => (takesFilled ? undefined : filledRowsOf(table, column)));
  const tallies = columns.map((column) => new Map(profiles.get(column)!.suspects.map(({ value }) => [value, 0])));
  const hasInvalid = Boolean(table.index.patterns.invalid);
  for await (const batch of scan(table, { columns, job, task: "Reading values" })) {
    onBatch(batch);
    collections.forEach(({ column, reader, into, slots }, place) => {
      const [cells, filled, tally] = [batch.columns[place]!, skipped[place], tallies[place]!];
      for (let at = 0; at < batch.rowCount; at++) {
        const row = batch.firstRow + at;
        const slot = slots ? slots[row]! : row;
        if (slot === NONE || !cells.hasValue(at) || filled?.has(row)) continue;
        if (hasInvalid && isInvalid(table.index, row, column)) continue;
        into[slot] = reader(cells, at);
        if (tally.size === 0 || Number.isNaN(into[slot])) continue;
        const text = listedText(cells.text(at));
        if (tally.has(text)) tally.set(text, tally.get(text)! + 1);
      }
    });
  }
  return tallies;
}

function planFeatures(
  table: Table,
  target: number,
  profiles: Profiles,
  rows: readonly number[],
): { slots: Int32Array; list: (Feature & Collection)[] } {
  const slots = new Int32Array(table.rowCount).fill(NONE);
  rows.forEach((row, slot) => (slots[row] = slot));
  const list = [...profiles]
    .filter(
      ([column, profile]) =>
        column !== target && keepsColumn(table, column) && isPredictor(table.columns[column]!.name, profile),
    )
    .toSorted(([, a], [, b]) => b.count - a.count)
    .slice(0, Math.max(4, Math.min(MOST_FEATURES, MOST_FEATURE_CELLS / rows.length)))
    .map(([column, { reading }]) => {
      const values = new Float64Array(rows.length).fill(Number.NaN);
      const isCategory = !isOrdered(reading.type);
      return {
        column,
        isCategory,
        values,
        into: values,
        slots,
        reader: isCategory ? codeReader() : numberReader(reading),
      };
    });
  return { slots, list };
}

/** Reads what a fill needs in one pass. Keys and the order take earlier fills in; what is learned from never does. */
export async function loadFillData(source: FillSource, needs: Needs, wanted: Int32Array, job: Job): Promise<Loaded> {
  const { table } = source;
  const { target, by, orderBy } = needs;
  const profiles = await source.profilesOf([
    ...new Set([...(needs.features ? keptColumns(table) : []), target, ...by, orderBy ?? target]),
  ]);
  const { reading } = profiles.get(target)!;
  const newCodes = (): Int32Array => new Int32Array(table.rowCount).fill(NONE);
  const newNumbers = (): Float64Array => new Float64Array(table.rowCount).fill(Number.NaN);
  const observed = observedRows(table, target);

  const numbers = isOrdered(reading.type) ? newNumbers() : null;
  const codes = needs.codes || reading.type === "date" || !numbers ? newCodes() : new Int32Array(0);
  const keys = by.map((column) => ({ column, reader: codeReader(), into: newCodes(), takesFilled: true }));
  const orderReading = orderBy === undefined ? undefined : profiles.get(orderBy)!.reading;
  const orderTexts = orderReading && !isOrdered(orderReading.type) ? new ValueTable() : undefined;
  const order = orderReading && {
    column: orderBy!,
    reader: orderTexts ? codeReader(orderTexts) : numberReader(orderReading),
    into: newNumbers(),
    takesFilled: true,
  };
  const training = (): number[] => sampleRows(observed.length, TRAINING_ROWS).map((at) => observed[at]!);
  const features = needs.features ? planFeatures(table, target, profiles, [...training(), ...wanted]) : null;

  const examples: string[] = [];
  const exampleStride = Math.ceil(observed.length / EXAMPLES);
  let seen = 0;
  const collections: Collection[] = [...keys, ...(order ? [order] : []), ...(features?.list ?? [])];
  // The target comes last.
  if (numbers) collections.push({ column: target, reader: numberReader(reading), into: numbers });
  if (codes.length > 0) collections.push({ column: target, reader: codeReader(), into: codes });
  const tallies = await collect(table, collections, profiles, job, (batch) => {
    for (; numbers && observed[seen]! < batch.firstRow + batch.rowCount; seen += exampleStride) {
      examples.push(
        batch.columns
          .at(-1)!
          .text(observed[seen]! - batch.firstRow)
          .trim(),
      );
    }
  });

  const textOrder = orderTexts && placesInOrder(orderTexts.texts);
  if (textOrder) order!.into.set(order!.into.map((code) => textOrder.places[code] ?? Number.NaN));
  for (const { values, isCategory } of features?.list ?? []) if (!isCategory) standardise(values);

  const fitting = examples.filter((text) => Number.isFinite(valueOf(text, reading)));
  const write = numbers ? writerFor(fitting, reading) : undefined;
  const known = write ? observed.filter((row) => !Number.isNaN(numbers![row]!)) : observed;
  const suspects = new Map(collections.map(({ column }, at) => [column, tallies[at]!]));
  // A word among numbers has a code, but is not learned from.
  if (write) suspects.set(target, tallies[collections.findIndex(({ into }) => into === numbers)]!);
  return {
    suspects,
    data: {
      numbers: write ? numbers : null,
      codes,
      groups: keys.length > 0 ? combined(keys.map(({ into }) => into)) : null,
      order: order?.into ?? null,
      features,
    },
    known,
    misfits: observed.length - known.length,
    isOrderAlphabetical: textOrder?.isAlphabetical ?? false,
    write,
    examples: fitting,
  };
}

/** The text of one column in some rows. */
export async function textsOfRows(
  table: Table,
  column: number,
  rows: readonly number[],
  job: Job,
): Promise<Map<number, string>> {
  const sorted = rows.toSorted((a, b) => a - b);
  if (sorted.length <= 100)
    return new Map((await readRows(table, sorted, [column])).map(([cell], at) => [sorted[at]!, trimBlanks(cell!)]));
  const texts = new Map<number, string>();
  for await (const batch of scan(table, { columns: [column], job, task: "Reading values" })) {
    for (let row; (row = sorted[texts.size]!) < batch.firstRow + batch.rowCount;)
      texts.set(row, trimBlanks(batch.columns[0]!.text(row - batch.firstRow)));
    if (texts.size === sorted.length) break;
  }
  return texts;
}
