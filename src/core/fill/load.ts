import { hasBit } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import type { Profiles } from "../profile/profile.ts";
import { PresentCells } from "../rows/present-cells.ts";
import { sampleRows } from "../rows/sample.ts";
import { hasColumn, type Stage } from "../steps/stage.ts";
import type { RowBatch, Table } from "../table.ts";
import { placesInOrder } from "../values/order.ts";
import { isOrdered } from "../values/reading.ts";
import { type CellReader, codeReader, isPredictor, numberReader } from "./collectors.ts";
import { type Feature, type FillData, NONE } from "./data.ts";
import { type Writer, writerFor } from "./written-as.ts";

/** Models learn from a seeded sample of this many known rows, so that their cost grows only with the gaps. */
const TRAINING_ROWS = 20_000;
const MOST_FEATURES = 200;
/** The features of all gaps are held at once. With very many gaps, fewer columns are read. */
const MOST_FEATURE_CELLS = 24e6;
const EXAMPLES = 1000;

/** A table at some step, and the way to its columns' profiles. */
export interface FillSource {
  table: Table;
  stage: Stage;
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
  /** Observed cells that are left out of `known`: no finite number of the column's unit. */
  misfits: number;
  isOrderAlphabetical: boolean;
}

function rowsWhere({ rowPatterns, counts }: Stage, test: (row: number, pattern: number) => boolean): Int32Array {
  const rows = new Int32Array(rowPatterns.rowCount);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    const pattern = rowPatterns.of(row);
    if (counts[pattern]! > 0 && test(row, pattern)) rows[count++] = row;
  }
  return rows.slice(0, count);
}

/** The remaining rows that have this column's bit set in one plane of the stage's patterns. */
export const rowsLacking = (stage: Stage, column: number, plane: "missing" | "absent" = "missing"): Int32Array =>
  rowsWhere(stage, (_, pattern) => hasBit(stage.patterns[plane], stage.patterns.words, pattern, column));

function observedRows({ table, stage }: FillSource, column: number): Int32Array {
  const { patterns, rowPatterns } = table.index;
  const isObserved = Uint8Array.from(patterns.counts, (_, pattern) =>
    Number(
      !hasBit(patterns.missing, patterns.words, pattern, column) &&
        !hasBit(patterns.notApplicable, patterns.words, pattern, column),
    ),
  );
  return rowsWhere(stage, (row) => isObserved[rowPatterns.of(row)] === 1);
}

function standardise(values: Float64Array): void {
  const present = values.filter((value) => !Number.isNaN(value));
  const mean = present.reduce((sum, value) => sum + value, 0) / present.length;
  const spread = Math.sqrt(present.reduce((sum, value) => sum + (value - mean) ** 2, 0) / present.length) || 1;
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
}

async function collect(
  table: Table,
  collections: readonly Collection[],
  job: Job,
  onBatch: (batch: RowBatch, present: PresentCells) => void,
): Promise<void> {
  const present = new PresentCells(table.index);
  for await (const batch of table.scan(job, "Reading values")) {
    present.load(batch);
    onBatch(batch, present);
    for (const { column, reader, into, slots } of collections) {
      for (let row = 0; row < batch.rowCount; row++) {
        const slot = slots ? slots[batch.firstRow + row]! : batch.firstRow + row;
        const cell = slot === NONE ? NONE : present.at(row, column);
        if (cell >= 0) into[slot] = reader.read(batch, cell);
      }
    }
  }
}

function planFeatures(
  { table, stage }: FillSource,
  target: number,
  profiles: Profiles,
  rows: readonly number[],
): { slots: Int32Array; list: (Feature & Collection)[] } {
  const slots = new Int32Array(table.rowCount).fill(NONE);
  rows.forEach((row, slot) => (slots[row] = slot));
  const list = [...profiles]
    .filter(
      ([column, profile]) =>
        column !== target && hasColumn(stage, column) && isPredictor(table.columns[column]!.name, profile),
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
        reader: isCategory ? codeReader(false) : numberReader(reading),
      };
    });
  return { slots, list };
}

/** Reads what a fill needs in one pass. Keys and the order take earlier fills in; what is learned from never does. */
export async function loadFillData(source: FillSource, needs: Needs, wanted: Int32Array, job: Job): Promise<Loaded> {
  const { table, stage } = source;
  const { target, by, orderBy } = needs;
  const profiles = await source.profilesOf(
    needs.features ? [...table.columns.keys()] : [target, ...(orderBy === undefined ? [] : [orderBy])],
  );
  const { reading } = profiles.get(target)!;
  const newCodes = (): Int32Array => new Int32Array(table.rowCount).fill(NONE);
  const newNumbers = (): Float64Array => new Float64Array(table.rowCount).fill(Number.NaN);
  const observed = observedRows(source, target);

  const numbers = isOrdered(reading.type) ? newNumbers() : null;
  const codes = needs.codes || reading.type === "date" || !numbers ? newCodes() : new Int32Array(0);
  const keys = by.map((column) => ({ column, reader: codeReader(true), into: newCodes() }));
  const orderReading = orderBy === undefined ? undefined : profiles.get(orderBy)!.reading;
  const orderTexts = orderReading && !isOrdered(orderReading.type) ? codeReader(true) : undefined;
  const order = orderReading && {
    column: orderBy!,
    reader: orderTexts ?? numberReader(orderReading),
    into: newNumbers(),
  };
  const training = (): number[] => sampleRows(observed.length, TRAINING_ROWS).map((at) => observed[at]!);
  const features = needs.features ? planFeatures(source, target, profiles, [...training(), ...wanted]) : null;
  const placing = [...keys, ...(order ? [order] : [])];

  const examples: string[] = [];
  const exampleStride = Math.ceil(observed.length / EXAMPLES);
  let seen = 0;
  const collections: Collection[] = [...placing, ...(features?.list ?? [])];
  if (numbers) collections.push({ column: target, reader: numberReader(reading), into: numbers });
  if (codes.length > 0) collections.push({ column: target, reader: codeReader(false), into: codes });
  await collect(table, collections, job, (batch, present) => {
    for (; numbers && observed[seen]! < batch.firstRow + batch.rowCount; seen += exampleStride) {
      examples.push(batch.text(present.at(observed[seen]! - batch.firstRow, target)).trim());
    }
  });

  for (const { column, reader, into } of placing) {
    for (const { rows, values } of stage.fills.filter((fill) => fill.column === column)) {
      rows.forEach((row, at) => values[at]?.trim() && (into[row] = reader.readText(values[at])));
    }
  }
  const textOrder = orderTexts && placesInOrder(orderTexts.texts);
  if (textOrder) order!.into.set(order!.into.map((code) => textOrder.places[code] ?? Number.NaN));
  for (const { values, isCategory } of features?.list ?? []) if (!isCategory) standardise(values);

  const reader = numberReader(reading);
  const write = numbers
    ? writerFor(
        examples.filter((text) => !Number.isNaN(reader.readText(text))),
        reading,
      )
    : undefined;
  const known = write ? observed.filter((row) => !Number.isNaN(numbers![row]!)) : observed;
  return {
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
    return new Map((await table.rows(sorted, [column])).map(([cell], at) => [sorted[at]!, cell!.trim()]));
  const texts = new Map<number, string>();
  for await (const batch of table.scan(job, "Reading values")) {
    for (let row; (row = sorted[texts.size]!) < batch.firstRow + batch.rowCount;)
      texts.set(row, batch.cell(row - batch.firstRow, column)!.trim());
    if (texts.size === sorted.length) break;
  }
  return texts;
}
