import type { Method } from "../data.ts";
import { commonestRow, mean, mode } from "./by-group.ts";
import { rankFeatures, trainingRows } from "./relevance.ts";

const USUAL_K = 5;
/** Each gap is compared with a sample of known rows, as large as this many steps allow in all. */
const BUDGET_STEPS = 2e9;
const FEWEST_DONORS = 2000;
/** Two standardised numbers lie this far apart on average, squared. So do two different categories. */
const MISMATCH = 2;
/** A predictor that tells nothing by itself may still tell something together with another. */
const LEAST_WEIGHT = 0.1;
const PAUSE_GAPS = 64;

/** Adds one predictor's part to the squared distance of every donor. A donor's gap counts as a typical distance. */
function addDistances(
  distances: Float64Array,
  donors: Float64Array,
  value: number,
  weight: number,
  isCategory: boolean,
): void {
  const unknown = weight * (isCategory ? MISMATCH / 2 : 1 + value * value);
  const mismatch = weight * MISMATCH;
  for (let at = 0; at < donors.length; at++) {
    const difference = donors[at]! - value;
    if (Number.isNaN(difference)) distances[at]! += unknown;
    else distances[at]! += isCategory ? mismatch * Number(difference !== 0) : weight * difference * difference;
  }
}

/** The places of the `k` least distances, nearest first. */
function leastOf(distances: Float64Array, k: number): number[] {
  const least: number[] = [];
  let bound = Infinity;
  for (let at = 0; at < distances.length; at++) {
    const distance = distances[at]!;
    if (distance >= bound) continue;
    let place = Math.min(least.length, k - 1);
    for (; place > 0 && distances[least[place - 1]!]! > distance; place--) least[place] = least[place - 1]!;
    least[place] = at;
    if (least.length === k) bound = distances[least[k - 1]!]!;
  }
  return least;
}

export const nearest: Method<{ k?: number | undefined }> = async (data, { known, wanted, k = USUAL_K }, job) => {
  const { numbers, codes } = data;
  const { slots } = data.features!;
  const ranked = rankFeatures(data, known);
  const donors = trainingRows(
    data,
    known,
    Math.max(FEWEST_DONORS, Math.floor(BUDGET_STEPS / (wanted.length * ranked.length))),
  );
  const best = ranked[0]!.relevance || 1;
  const predictors = ranked.map((feature) => ({
    ...feature,
    weight: LEAST_WEIGHT + Math.sqrt(feature.relevance / best),
    ofDonors: Float64Array.from(donors, (row) => feature.values[slots[row]!]!),
  }));

  // A row with no predictor at all keeps the plain guess, and is counted.
  const guesses = await (numbers ? mean : mode)({ ...data, groups: null }, { known: donors, wanted }, job);
  const distances = new Float64Array(donors.length);
  for (const [at, row] of wanted.entries()) {
    if (at % PAUSE_GAPS === 0) await job.checkpoint({ task: "Finding nearest rows", done: at / wanted.length });
    const usable = predictors.filter(({ values }) => !Number.isNaN(values[slots[row]!]!));
    if (usable.length === 0 || donors.length === 0) {
      guesses.uninformed++;
      continue;
    }
    distances.fill(0);
    for (const { ofDonors, values, weight, isCategory } of usable)
      addDistances(distances, ofDonors, values[slots[row]!]!, weight, isCategory);
    const neighbours = leastOf(distances, k).map((place) => donors[place]!);
    if (numbers) guesses.numbers[at] = neighbours.reduce((sum, donor) => sum + numbers[donor]!, 0) / neighbours.length;
    else guesses.donors[at] = commonestRow(neighbours, codes);
  }
  return guesses;
};
