/** The definitions of the scores, a row at a time, with nothing shared with the product. */

export type State = "present" | "missing" | "absent" | "not-applicable";

export interface NaiveWeighting {
  weights: number[];
  required: boolean[];
}

export const isGap = (state: State) => state === "missing" || state === "absent";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const meanOf = (values: number[]) => (values.length > 0 ? sum(values) / values.length : null);

export function rowScore(row: State[], { weights, required }: NaiveWeighting): number {
  let [present, applicable] = [0, 0];
  for (let column = 0; column < row.length; column++) {
    if (required[column] && isGap(row[column]!)) return 0;
    if (row[column] === "present") present += weights[column]!;
    if (row[column] !== "not-applicable") applicable += weights[column]!;
  }
  return applicable === 0 ? 1 : present / applicable;
}

export function completeness(states: State[]): number | null {
  return meanOf(states.filter((state) => state !== "not-applicable").map((state) => Number(state === "present")));
}

export function gain(rows: State[][], weighting: NaiveWeighting, column: number): number | null {
  const rise = (row: State[]) => rowScore(row.with(column, "present"), weighting) - rowScore(row, weighting);
  return meanOf(rows.map((row) => (isGap(row[column]!) ? rise(row) : 0)));
}

export function binOf(score: number): number {
  let bin = 20;
  while (score < bin * 0.05 - 1e-9) bin--;
  return bin;
}

export function statistics(scores: number[]) {
  const sorted = scores.toSorted((a, b) => a - b);
  const mean = meanOf(scores);
  const quantile = (share: number) => {
    const position = share * (sorted.length - 1);
    const low = sorted[Math.floor(position)]!;
    return mean === null ? null : low + (position % 1) * (sorted[Math.ceil(position)]! - low);
  };
  const histogram = Array.from({ length: 21 }, () => 0);
  for (const score of scores) histogram[binOf(score)]!++;
  return {
    distribution: { rows: scores.length, mean, histogram, perfect: meanOf(scores.map((score) => Number(score === 1))) },
    spread: {
      stdDev: mean === null ? null : Math.sqrt(meanOf(scores.map((score) => (score - mean) ** 2))!),
      min: quantile(0),
      q1: quantile(0.25),
      median: quantile(0.5),
      q3: quantile(0.75),
    },
  };
}
