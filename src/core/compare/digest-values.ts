import { tally } from "../collections.ts";
import { columnGaps } from "../gaps/completeness.ts";
import type { Job } from "../job.ts";
import type { ValueCount } from "../profile/types.ts";
import { CellKey, listedText, ValueTable } from "../profile/value-table.ts";
import { seededRandom } from "../random.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { type ColumnHints, inferReading } from "../values/infer-reading.ts";
import { isNumberType, valueOf, type ValueReading } from "../values/reading.ts";
import type { ColumnType } from "../values/types.ts";
import { countFormats } from "./formats.ts";
import type { NumberDigest, ValueDigest } from "./types.ts";

/** Cells that are sampled in all columns together, and in any one. A quarter as many values are counted one by one. */
const SAMPLED = { inAll: 400_000, least: 200, most: 4000 };
const TOP_VALUES = 50;
const ORDERED_SHARE = 0.98;

export interface TypedValues {
  type: ColumnType;
  values: ValueDigest;
}

/** Counts a column's values until they are too many, and meanwhile draws a random sample of its cells. */
class Collector {
  /** In the order of the rows. */
  readonly sample: string[] = [];
  private table: ValueTable | null = new ValueTable();
  private readonly counts: number[] = [];
  private readonly capacity: number;
  private readonly nextSkip: () => number;
  private skip: number;

  constructor(size: number, present: number) {
    const random = seededRandom(1);
    this.capacity = size / 4;
    this.nextSkip = () => (present <= size ? 0 : Math.floor(Math.log(1 - random()) / Math.log(1 - size / present)));
    this.skip = this.nextSkip();
  }

  add(cells: ColumnCells, row: number, key: CellKey): void {
    if (this.skip-- === 0) {
      // A copy, since a slice would keep the text of its whole batch alive.
      this.sample.push(` ${listedText(cells.text(row))}`.slice(1));
      this.skip = this.nextSkip();
    }
    if (!this.table) return;
    key.locate(cells, row);
    key.hash();
    const id = this.table.find(key);
    if (id >= 0) this.counts[id]!++;
    else if (this.counts.length < this.capacity) this.counts[this.table.add(key, cells.text(row))] = 1;
    else this.table = null;
  }

  counted(): ValueCount[] | null {
    return this.table && tally(this.table.texts.map((value, id) => ({ value, count: this.counts[id]! })));
  }
}

function numbersOf(
  listed: readonly ValueCount[],
  sample: readonly string[],
  reading: ValueReading,
): NumberDigest | null {
  const weights = new Map<number, number>();
  const numberOf = new Map<string, number>();
  for (const { value, count } of listed) {
    const number = valueOf(value, reading);
    if (number === undefined || !Number.isFinite(number)) continue;
    numberOf.set(value, number);
    weights.set(number, (weights.get(number) ?? 0) + count);
  }
  if (weights.size === 0) return null;
  const inOrder = sample.flatMap((text) => numberOf.get(text) ?? []);
  const steps = inOrder.slice(1).flatMap((number, at) => Math.sign(number - inOrder[at]!) || []);
  const rises = steps.filter((step) => step > 0).length;
  const values = Float64Array.from(weights.keys()).toSorted();
  return {
    values,
    counts: values.map((value) => weights.get(value)!),
    isOrdered: Math.max(rises, steps.length - rises) >= ORDERED_SHARE * steps.length,
  };
}

function digestOf(collector: Collector, hints: ColumnHints): TypedValues {
  const counts = collector.counted();
  const listed = counts ?? tally(collector.sample.map((value) => ({ value, count: 1 })));
  const reading = inferReading(
    listed.map(({ value }) => value),
    listed.map(({ count }) => count),
    hints,
  );
  const numbers = isNumberType(reading.type)
    ? numbersOf(listed, collector.sample, { ...reading, type: "number" })
    : null;
  return {
    type: reading.type,
    values: { counts, top: listed.slice(0, TOP_VALUES), formats: countFormats(listed, reading), numbers },
  };
}

/** Digests the columns in `hints` in one pass. */
export async function digestValues(
  table: Table,
  hints: ReadonlyMap<number, ColumnHints>,
  job: Job,
): Promise<Map<number, TypedValues>> {
  const task = "Comparing the values";
  const size = Math.max(SAMPLED.least, Math.min(SAMPLED.most, SAMPLED.inAll / table.columns.length));
  const gaps = columnGaps(table.index.patterns, table.keptCounts);
  const columns = [...hints.keys()];
  const collectors = columns.map(
    (column) => new Collector(size, table.rowCount - gaps[column]!.missing - gaps[column]!.notApplicable),
  );
  const key = new CellKey();
  for await (const batch of scan(table, { columns, job, task })) {
    batch.columns.forEach((cells, at) => {
      const collector = collectors[at]!;
      for (let row = 0; row < batch.rowCount; row++) if (cells.hasValue(row)) collector.add(cells, row, key);
    });
  }
  const digests = new Map<number, TypedValues>();
  for (const [at, column] of columns.entries()) {
    digests.set(column, digestOf(collectors[at]!, hints.get(column)!));
    await job.checkpoint({ task, done: 1 });
  }
  return digests;
}
