import { seededRandom } from "../random.ts";
import type { ColumnCells } from "../table/scan.ts";
import { leadingZeroShape } from "../values/codes.ts";
import type { DateSurvey } from "../values/date-survey.ts";
import { type ColumnHints, type InferredReading, inferReading, surveyDates } from "../values/infer-reading.ts";
import { withoutTextFormula } from "../values/number.ts";
import { type QuickReader, quickReader } from "../values/quick-readers.ts";
import { isOrdered, valueOf } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import type { CellKeys } from "./cell-keys.ts";
import { DistinctSketch } from "./distinct-sketch.ts";
import { FarValueWatch } from "./far-values.ts";
import {
  isPlaceholder,
  isPlaceholderInText,
  isSentinelNumber,
  isSentinelTime,
  mayBePlaceholder,
} from "./placeholders.ts";
import { type CountedValue, findSuspects } from "./suspects.ts";
import { Totals } from "./totals.ts";
import type { ColumnProfile, Range, ValueCount } from "./types.ts";
import { ValueTable } from "./value-table.ts";
import { WeightedValues } from "./weighted-values.ts";

const TOP_VALUES = 12;
/** Room past the capacity for values that must be counted exactly: misfits, and those that may be suspects. */
const RESERVE = 64;

/** Of values that are equally common, the earlier come first. */
function commonest(values: readonly ValueCount[]): ValueCount[] {
  const top: ValueCount[] = [];
  for (const { value, count } of values) {
    if (top.length === TOP_VALUES && count <= top[TOP_VALUES - 1]!.count) continue;
    top.splice(top.findLastIndex((each) => each.count >= count) + 1, 0, { value, count });
    top.length = Math.min(top.length, TOP_VALUES);
  }
  return top;
}

/** What a column's values add up to once there are too many to count each. */
interface Overflow {
  reading: InferredReading;
  /** The same as `reading`, except that a whole-number column may still turn out to have fractions. */
  lenient: InferredReading;
  isText: boolean;
  isDate: boolean;
  readQuickly: QuickReader;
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
  private read: { key: string; values: CountedValue[] } | undefined;

  constructor(hints: ColumnHints, capacity: number) {
    this.hints = hints;
    this.capacity = capacity;
  }

  /** Takes the values of one batch. */
  add(cells: ColumnCells, keys: CellKeys): void {
    const { table, counts } = this;
    const { count, ids } = keys;
    const known = counts.length;
    table.findAll(keys);
    for (let at = 0; at < count; at++) {
      let id = ids[at]!;
      // An earlier row of this batch may have listed it.
      if (id < 0 && counts.length > known) id = table.find(keys.keyAt(at));
      if (id >= 0) counts[id]!++;
      else if (counts.length < this.capacity || !this.summarize(cells, keys, at))
        counts[table.add(keys.keyAt(at), cells.text(keys.rows[at]!))] = 1;
    }
  }

  profile(): ColumnProfile {
    const { overflow } = this;
    const inferred = overflow ? this.readingSoFar(overflow) : inferReading(this.table.texts, this.counts, this.hints);
    const gainedFractions =
      inferred.type === "integer" && this.hints.type === undefined && overflow?.totals.hasFraction;
    const reading: InferredReading = gainedFractions ? { ...inferred, type: "number" } : inferred;
    const values = this.valuesAs(reading);

    const totals = overflow?.totals.copy() ?? new Totals();
    const listed = new Map<number, number>();
    let count = overflow?.cells ?? 0;
    for (const { number, count: times } of values) {
      count += times;
      if (number !== undefined) totals.add(number, times);
      if (isOrdered(reading.type) && Number.isFinite(number)) listed.set(number!, (listed.get(number!) ?? 0) + times);
    }
    const sample = overflow?.sample.subarray(0, overflow.sampled);
    const weights = WeightedValues.of(listed, sample, sample && overflow!.sampled / sample.length);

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

  /** The listed values. They are kept, since the profile is asked for several times during a pass, mostly with one reading. */
  private valuesAs(reading: InferredReading): CountedValue[] {
    const { type, decimal, dateFormat, centuryStart, prefix, suffix } = reading;
    const key = JSON.stringify([type, decimal, dateFormat, centuryStart, prefix, suffix]);
    if (this.read?.key !== key) this.read = { key, values: [] };
    const { values } = this.read;
    for (const value of this.table.texts.slice(values.length))
      values.push({ value, count: 0, number: valueOf(value, reading), isPlaceholder: undefined });
    values.forEach((counted, id) => (counted.count = this.counts[id]!));
    return values;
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
      isText: reading.type === "text",
      isDate: reading.type === "date",
      readQuickly: quickReader(lenient),
      dates: reading.type === "date" && !this.hints.dates ? surveyDates(this.table.texts, this.hints) : undefined,
      sketch,
      totals: new Totals(),
      sample,
      sampled: 0,
      cells: 0,
      listedMisfits: 0,
      listedSuspects: 0,
      watch: new FarValueWatch(
        this.valuesAs(lenient)
          .map(({ number }) => number!)
          .filter(Number.isFinite),
      ),
      listedFar: 0,
    };
  }

  /** Adds a value for which the list has no room to the overflow. False for one that must be listed all the same. */
  private summarize(cells: ColumnCells, keys: CellKeys, at: number): boolean {
    const overflow = (this.overflow ??= this.startOverflow());
    overflow.sketch.add(keys.highs[at]!, keys.lows[at]!);
    if (!overflow.isText) return this.summarizeValue(cells, keys, at, overflow);
    if (
      overflow.listedSuspects < RESERVE &&
      mayBePlaceholder(keys.bytes, keys.starts[at]!, keys.ends[at]!) &&
      isPlaceholderInText(cells.text(keys.rows[at]!).trim())
    ) {
      overflow.listedSuspects++;
      return false;
    }
    overflow.cells++;
    overflow.totals.count++;
    return true;
  }

  private summarizeValue(cells: ColumnCells, keys: CellKeys, at: number, overflow: Overflow): boolean {
    const value = overflow.readQuickly(keys.bytes, keys.starts[at]!, keys.ends[at]!);
    if (!Number.isNaN(value)) return this.summarizeNumber(value, overflow);
    const text = cells.text(keys.rows[at]!).trim();
    const number = this.readSlowly(text, overflow);
    if (number !== undefined) return this.summarizeNumber(number, overflow);
    if ((isPlaceholder(text) && overflow.listedSuspects++ < RESERVE) || overflow.listedMisfits++ < RESERVE)
      return false;
    overflow.cells++;
    return true;
  }

  private summarizeNumber(value: number, overflow: Overflow): boolean {
    const { sample } = overflow;
    const mayBeSuspect = overflow.isDate
      ? isSentinelTime(value) && (value % DAY_MS === 0 || value > 4e12)
      : isSentinelNumber(value);
    if (mayBeSuspect && overflow.listedSuspects++ < RESERVE) return false;
    if (overflow.watch.mayBeFar(value) && overflow.listedFar++ < RESERVE) return false;
    overflow.cells++;
    overflow.totals.add(value, 1);
    if (sample.length === 0 || !Number.isFinite(value)) return true;
    const slot =
      overflow.sampled < sample.length ? overflow.sampled : Math.floor(this.random() * (overflow.sampled + 1));
    if (slot < sample.length) sample[slot] = value;
    overflow.sampled++;
    return true;
  }

  private readSlowly(text: string, { lenient, dates }: Overflow): number | undefined {
    const value = valueOf(text, lenient);
    if (
      lenient.type === "number" &&
      this.hints.type === undefined &&
      leadingZeroShape(withoutTextFormula(text)) === "code"
    )
      this.correction = { ...this.hints, type: "text" };
    dates?.add(text);
    return value;
  }
}

function rangeOf(totals: Totals, values: WeightedValues, { type }: InferredReading): Range {
  const { sum, count, min, max, lowest, highest, hasTime } = totals;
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
