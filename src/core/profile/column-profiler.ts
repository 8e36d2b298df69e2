import { seededRandom } from "../random.ts";
import type { ColumnCells } from "../table/scan.ts";
import type { DateSurvey } from "../values/date-survey.ts";
import { type ColumnHints, type InferredReading, inferReading, surveyDates } from "../values/infer-reading.ts";
import { isDigitCode, withoutTextFormula } from "../values/number.ts";
import { isOrdered, quickReader, valueOf } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { shapeOf } from "../values/types.ts";
import { DistinctSketch } from "./distinct-sketch.ts";
import { FarValueWatch } from "./far-values.ts";
import { isPlaceholder, isPlaceholderInText, mayBePlaceholder } from "./placeholders.ts";
import { type CountedValue, findSuspects, isSentinel } from "./suspects.ts";
import { Totals } from "./totals.ts";
import type { ColumnProfile, Range, ValueCount } from "./types.ts";
import { type CellKey, ValueTable } from "./value-table.ts";
import { WeightedValues } from "./weighted-values.ts";

const TOP_VALUES = 12;
/** Room past the capacity for values that must be counted exactly: misfits, and those that may be suspects. */
const RESERVE = 64;

const commonest = (values: readonly ValueCount[]): ValueCount[] => {
  const least =
    Float64Array.from(values, ({ count }) => count)
      .toSorted()
      .at(-TOP_VALUES) ?? 0;
  return values
    .filter(({ count }) => count >= least)
    .toSorted((a, b) => b.count - a.count)
    .slice(0, TOP_VALUES)
    .map(({ value, count }) => ({ value, count }));
};

/** What a column's values add up to once there are too many to count each. */
interface Overflow {
  reading: InferredReading;
  /** As `reading`, but a whole-number column may still turn out to have fractions. */
  lenient: InferredReading;
  readQuickly: ReturnType<typeof quickReader>;
  dates: DateSurvey | undefined;
  sketch: DistinctSketch;
  totals: Totals;
  sample: Float64Array;
  sampled: number;
  cells: number;
  listedMisfits: number;
  listedSuspects: number;
  watch: FarValueWatch;
  listedFar: number;
}

/**
 * Profiles one column in bounded memory. Each distinct value is counted, and read only once, until `capacity` is
 * reached. Further values are read as they come, into exact totals, a sketch of their number and a random sample.
 */
export class ColumnProfiler {
  /** Set when a late value shows that the column was read wrongly, and must be profiled again under these hints. */
  correction: ColumnHints | undefined;

  private readonly hints: ColumnHints;
  private readonly capacity: number;
  private readonly table = new ValueTable();
  private readonly counts: number[] = [];
  private readonly random = seededRandom(1);
  private overflow: Overflow | undefined;

  constructor(hints: ColumnHints, capacity: number) {
    this.hints = hints;
    this.capacity = capacity;
  }

  /** Takes a present cell. */
  add(cells: ColumnCells, row: number, key: CellKey): void {
    key.locate(cells, row);
    key.hash();
    const id = this.table.find(key);
    if (id >= 0) this.counts[id]!++;
    else if (this.counts.length < this.capacity) this.list(cells, row, key);
    else this.addUnlisted(cells, row, key, (this.overflow ??= this.startOverflow()));
  }

  profile(): ColumnProfile {
    const { overflow } = this;
    const inferred = overflow ? this.readingSoFar(overflow) : inferReading(this.table.texts, this.counts, this.hints);
    const gainedFractions =
      inferred.type === "integer" && this.hints.type === undefined && overflow?.totals.hasFraction;
    const reading: InferredReading = gainedFractions ? { ...inferred, type: "number" } : inferred;
    const values: CountedValue[] = this.table.texts.map((value, id) => ({
      value,
      count: this.counts[id]!,
      number: valueOf(value, reading),
    }));

    const totals = overflow?.totals.copy() ?? new Totals();
    const weights = new Map<number, number>();
    const weigh = (value: number, weight: number): unknown => weights.set(value, (weights.get(value) ?? 0) + weight);
    let count = overflow?.cells ?? 0;
    for (const { number, count: times } of values) {
      count += times;
      if (number !== undefined) totals.add(number, times);
      if (isOrdered(reading.type) && Number.isFinite(number)) weigh(number!, times);
    }
    const sample = overflow?.sample.subarray(0, overflow.sampled) ?? [];
    for (const value of sample) weigh(value, overflow!.sampled / sample.length);

    const estimate =
      overflow &&
      Math.round(Math.max(values.length, Math.min(overflow.sketch.estimate(), values.length + overflow.cells)));
    return {
      reading,
      count,
      distinct: estimate ?? values.length,
      isEstimated: overflow !== undefined,
      nans: totals.nans,
      misfits: count - totals.count,
      topMisfits: commonest(values.filter(({ number }) => number === undefined)),
      range: isOrdered(reading.type) && totals.count > 0 ? rangeOf(totals, weights, reading) : null,
      top: commonest(values),
      suspects: findSuspects(values, weights, reading),
    };
  }

  /** Late dates may settle a guess, or show another order or century than the first ones did. */
  private readingSoFar({ reading, dates: survey }: Overflow): InferredReading {
    if (!survey) return reading;
    const dates = survey.choose();
    const isSame = dates.dateFormat === reading.dateFormat && dates.centuryStart === reading.centuryStart;
    this.correction = isSame ? undefined : { ...this.hints, dates };
    const { isOrderShown: _, ...rest } = reading;
    return isSame ? { ...rest, ...dates } : reading;
  }

  private list(cells: ColumnCells, row: number, key: CellKey): void {
    this.counts[this.table.add(key, cells.text(row))] = 1;
  }

  private startOverflow(): Overflow {
    const reading = inferReading(this.table.texts, this.counts, this.hints);
    const lenient: InferredReading =
      reading.type === "integer" && this.hints.type === undefined ? { ...reading, type: "number" } : reading;
    const sketch = new DistinctSketch(this.capacity > 1000 ? 14 : 10);
    this.table.forEachHash((high, low) => sketch.add(high, low));
    const sample = new Float64Array(isOrdered(reading.type) ? Math.min(2 * this.capacity, 30_000) : 0);
    return {
      reading,
      lenient,
      readQuickly: quickReader(lenient),
      dates: reading.type === "date" && !this.hints.dates ? surveyDates(this.table.texts, this.hints) : undefined,
      sketch,
      totals: new Totals(),
      sample,
      sampled: 0,
      cells: 0,
      listedMisfits: 0,
      listedSuspects: 0,
      watch: new FarValueWatch(this.table.texts.map((text) => valueOf(text, lenient)!).filter(Number.isFinite)),
      listedFar: 0,
    };
  }

  private addUnlisted(cells: ColumnCells, row: number, key: CellKey, overflow: Overflow): void {
    const { reading, sample } = overflow;
    overflow.sketch.add(key.high, key.low);
    let value: number | undefined = 0;
    if (reading.type !== "text") {
      value = overflow.readQuickly(key.bytes, key.start, key.end);
      if (Number.isNaN(value)) value = this.readSlowly(cells.text(row).trim(), overflow);
    }
    const mayBeSuspect =
      reading.type === "text"
        ? mayBePlaceholder(key.bytes, key.start, key.end) && isPlaceholderInText(cells.text(row).trim())
        : value === undefined
          ? isPlaceholder(cells.text(row).trim())
          : isSentinel(value, reading) && (reading.type === "date" ? value % DAY_MS === 0 || value > 4e12 : true);
    if (
      (mayBeSuspect && overflow.listedSuspects++ < RESERVE) ||
      (value === undefined
        ? overflow.listedMisfits++ < RESERVE
        : overflow.watch.mayBeFar(value) && overflow.listedFar++ < RESERVE)
    )
      return this.list(cells, row, key);

    overflow.cells++;
    if (value === undefined) return;
    overflow.totals.add(value, 1);
    if (sample.length === 0 || !Number.isFinite(value)) return;
    const slot =
      overflow.sampled < sample.length ? overflow.sampled : Math.floor(this.random() * (overflow.sampled + 1));
    if (slot < sample.length) sample[slot] = value;
    overflow.sampled++;
  }

  private readSlowly(text: string, { lenient, dates }: Overflow): number | undefined {
    const value = valueOf(text, lenient);
    if (
      lenient.type === "number" &&
      this.hints.type === undefined &&
      isDigitCode(withoutTextFormula(text)) &&
      shapeOf(text, lenient.decimal) === "code"
    )
      this.correction = { ...this.hints, type: "text" };
    dates?.add(text);
    return value;
  }
}

function rangeOf(totals: Totals, weights: ReadonlyMap<number, number>, { type }: InferredReading): Range {
  const { sum, count, min, max, lowest, highest, hasTime } = totals;
  const values = new WeightedValues(weights);
  const kind = type === "date" ? (hasTime ? "time" : "day") : type === "integer" ? "integer" : "number";
  return {
    sum,
    mean: sum / count,
    min,
    max,
    hasTime,
    quartiles: values.total > 0 ? [values.quantile(0.25), values.quantile(0.5), values.quantile(0.75)] : null,
    histogram: values.total > 0 ? values.histogram(lowest, highest, kind) : [],
  };
}
