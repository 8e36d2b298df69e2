import { countBy, groupBy } from "../../collections.ts";
import { type Feature, type FillData, NONE } from "../data.ts";

const MOST_PREDICTORS = 24;

/** The known rows whose predictors were read, thinned evenly to at most `most`. */
export function trainingRows({ features }: FillData, known: Int32Array, most = Infinity): Int32Array {
  const rows = known.filter((row) => features!.slots[row] !== NONE);
  return rows.length <= most
    ? rows
    : Int32Array.from({ length: most }, (_, at) => rows[Math.floor((at * rows.length) / most)]!);
}

/** How much of the target's spread lies between a feature's bins, beyond what chance puts there. It sees curves too. */
function relevance(
  { numbers, codes, features }: FillData,
  { values, isCategory }: Feature,
  training: Int32Array,
): number {
  const valueOf = (row: number): number => values[features!.slots[row]!]!;
  const rows = training.filter((row) => !Number.isNaN(valueOf(row)));
  const binCount = Math.max(2, Math.min(16, Math.round(Math.sqrt(rows.length) / 2)));
  const sorted = new Float64Array(rows).map(valueOf).toSorted();
  const edges = Array.from(
    { length: binCount - 1 },
    (_, at) => sorted[Math.floor(((at + 1) * rows.length) / binCount)]!,
  );
  const isFew = isCategory || new Set(sorted).size <= binCount;
  const bins = groupBy(rows, (row) => {
    const value = valueOf(row);
    return isFew ? value : edges.findIndex((edge) => value < edge);
  });

  /** The sum of squares about the mean; for a category, that of its indicators. */
  const spread = (group: readonly number[]): number => {
    if (numbers) {
      const mean = group.reduce((sum, row) => sum + numbers[row]!, 0) / group.length;
      return group.reduce((sum, row) => sum + (numbers[row]! - mean) ** 2, 0);
    }
    const counts = countBy(group, (row) => codes[row]!);
    return group.length - [...counts.values()].reduce((sum, count) => sum + count ** 2, 0) / group.length;
  };
  const within = [...bins.values()].reduce((sum, group) => sum + spread(group), 0) / (rows.length - bins.size);
  return Math.max(0, 1 - within / (spread([...rows]) / (rows.length - 1))) || 0;
}

const JUDGED_ROWS = 3000;

type Ranked = (Feature & { relevance: number })[];

/** By the known rows, which belong to one target. Both models ask for the same ranking. */
const rankings = new WeakMap<Int32Array, Ranked>();

/** The features that tell most about the target, best first, each with its relevance from 0 to 1. */
export function rankFeatures(data: FillData, known: Int32Array): Ranked {
  if (!rankings.has(known)) {
    const training = trainingRows(data, known, JUDGED_ROWS);
    const all = data.features!.list.map((feature) => ({ ...feature, relevance: relevance(data, feature, training) }));
    rankings.set(known, all.toSorted((a, b) => b.relevance - a.relevance).slice(0, MOST_PREDICTORS));
  }
  return rankings.get(known)!;
}
