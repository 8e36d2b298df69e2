import { DAY_MS } from "../values/time-units.ts";
import type { Bin } from "./types.ts";

const USUAL_BINS = 24;
const TIME_STEPS = [
  1000,
  60_000,
  600_000,
  3_600_000,
  6 * 3_600_000,
  ...[1, 2, 7, 14, 28, 91, 182, 365].map((days) => days * DAY_MS),
];

/** Finite values in rising order, each standing for some number of cells. */
export class WeightedValues {
  readonly total: number;
  readonly values: Float64Array;
  private readonly weights: Float64Array;

  private constructor(values: Float64Array, weights: Float64Array) {
    this.values = values;
    this.weights = weights;
    let total = 0;
    for (let at = 0; at < weights.length; at++) total += weights[at]!;
    this.total = total;
  }

  /** From values with their weights, and perhaps a sample of further ones, each of which weighs `sampleWeight`. */
  static of(
    weightByValue: ReadonlyMap<number, number>,
    sample: Float64Array = new Float64Array(0),
    sampleWeight = 0,
  ): WeightedValues {
    const [counted, sampled] = [Float64Array.from(weightByValue.keys()).toSorted(), sample.toSorted()];
    const values = new Float64Array(counted.length + sampled.length);
    const weights = new Float64Array(values.length);
    let size = 0;
    for (let nextCounted = 0, nextSampled = 0; nextCounted + nextSampled < values.length; size++) {
      // Adding 0 turns minus zero into zero.
      const value = Math.min(counted[nextCounted] ?? Infinity, sampled[nextSampled] ?? Infinity) + 0;
      values[size] = value;
      if (counted[nextCounted] === value) weights[size] = weightByValue.get(counted[nextCounted++]!)!;
      for (; sampled[nextSampled] === value; nextSampled++) weights[size]! += sampleWeight;
    }
    return new WeightedValues(values.subarray(0, size), weights.subarray(0, size));
  }

  filter(keeps: (value: number) => boolean): WeightedValues {
    const [values, weights] = [this.values.slice(), this.weights.slice()];
    let size = 0;
    for (let at = 0; at < values.length; at++) {
      values[size] = values[at]!;
      weights[size] = weights[at]!;
      if (keeps(values[at]!)) size++;
    }
    return new WeightedValues(values.subarray(0, size), weights.subarray(0, size));
  }

  /** By linear interpolation. */
  quantile(share: number): number {
    const position = share * Math.max(0, this.total - 1);
    const [low, high] = [this.valueAt(Math.floor(position)), this.valueAt(Math.ceil(position))];
    return low + (high - low) * (position - Math.floor(position));
  }

  /** Bins of a round width that cover `min` to `max`. */
  histogram(min: number, max: number, kind: "integer" | "number" | "day" | "time"): Bin[] {
    const rough = max / USUAL_BINS - min / USUAL_BINS;
    const power = 10 ** Math.floor(Math.log10(rough));
    const smallest = { integer: 1, number: 0, day: DAY_MS, time: 1000 }[kind];
    const steps = [
      ...(kind === "day" || kind === "time" ? TIME_STEPS : []),
      ...[1, 2, 5, 10].map((factor) => factor * power),
    ];
    const width = steps.find((step) => step >= Math.max(rough, smallest)) || smallest;
    const first = Math.floor(min / width);
    const count = Math.floor(max / width) - first + 1;
    if (!(count >= 1 && count <= 2 * USUAL_BINS) || Math.abs(first) > 1e12)
      return [{ from: min, to: max, count: this.total }];
    const edge = (bin: number): number => Number(((first + bin) * width).toPrecision(15));
    const bins = Array.from({ length: count }, (_, bin) => ({
      from: bin === 0 ? Math.min(min, edge(0)) : edge(bin),
      to: edge(bin + 1),
      count: 0,
    }));
    let bin = 0;
    this.values.forEach((value, at) => {
      while (bin < count - 1 && value >= bins[bin]!.to) bin++;
      bins[bin]!.count += this.weights[at]!;
    });
    return bins.map((each) => ({ ...each, count: Math.round(each.count) }));
  }

  private valueAt(position: number): number {
    let passed = 0;
    for (let at = 0; at < this.values.length; at++)
      if ((passed += this.weights[at]!) > position) return this.values[at]!;
    return this.values.at(-1)!;
  }
}
