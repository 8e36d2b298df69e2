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
/** Donors are compared this many at a time, each lot against the nearest rows so far. */
const LOT = 256;

interface Predictor {
  ofDonors: Float64Array;
  weight: number;
  isCategory: boolean;
}

/** The donors of a lot that may still be among the nearest, and their squared distances so far. */
const places = new Int32Array(LOT);
const distances = new Float64Array(LOT);

/**
 * Adds one predictor's part to the first `count` distances, keeps those under `bound`, and returns how many they are. A
 * donor's gap counts as a typical distance.
 */
function narrow(count: number, { ofDonors, weight, isCategory }: Predictor, value: number, bound: number): number {
  const unknown = weight * (isCategory ? MISMATCH / 2 : 1 + value * value);
  const mismatch = weight * MISMATCH;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const place = places[at]!;
    const difference = ofDonors[place]! - value;
    let distance = distances[at]!;
    if (Number.isNaN(difference)) distance += unknown;
    else distance += isCategory ? mismatch * Number(difference !== 0) : weight * difference * difference;
    // Written whether it is kept or not, since a branch here could not be predicted.
    places[kept] = place;
    distances[kept] = distance;
    kept += Number(distance < bound);
  }
  return kept;
}

/** The places of the `k` donors nearest to a row with these values, nearest first. Most are out after a few predictors. */
function nearestDonors(predictors: readonly Predictor[], values: readonly number[], k: number): number[] {
  const least: { place: number; distance: number }[] = [];
  const donors = predictors[0]!.ofDonors.length;
  let bound = Infinity;
  for (let start = 0; start < donors; start += LOT) {
    let count = Math.min(LOT, donors - start);
    for (let at = 0; at < count; at++) places[at] = start + at;
    distances.fill(0);
    for (let at = 0; at < predictors.length && count > 0; at++)
      if (!Number.isNaN(values[at])) count = narrow(count, predictors[at]!, values[at]!, bound);
    for (let at = 0; at < count; at++) {
      const distance = distances[at]!;
      if (distance >= bound) continue;
      let rank = Math.min(least.length, k - 1);
      for (; rank > 0 && least[rank - 1]!.distance > distance; rank--) least[rank] = least[rank - 1]!;
      least[rank] = { place: places[at]!, distance };
      if (least.length === k) bound = least[k - 1]!.distance;
    }
  }
  return least.map(({ place }) => place);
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
    isCategory: feature.isCategory,
    weight: LEAST_WEIGHT + Math.sqrt(feature.relevance / best),
    ofDonors: new Float64Array(donors).map((row) => feature.values[slots[row]!]!),
  }));

  // A row with no predictor at all keeps the plain guess, and is counted.
  const guesses = await (numbers ? mean : mode)({ ...data, groups: null }, { known: donors, wanted }, job);
  for (const [at, row] of wanted.entries()) {
    if (at % PAUSE_GAPS === 0) await job.checkpoint({ task: "Finding nearest rows", done: at / wanted.length });
    const own = ranked.map(({ values }) => values[slots[row]!]!);
    if (own.every(Number.isNaN) || donors.length === 0) {
      guesses.uninformed++;
      continue;
    }
    const neighbours = nearestDonors(predictors, own, k).map((place) => donors[place]!);
    if (numbers) guesses.numbers[at] = neighbours.reduce((sum, donor) => sum + numbers[donor]!, 0) / neighbours.length;
    else guesses.donors[at] = commonestRow(neighbours, codes);
  }
  return guesses;
};
