import { seededRandom } from "../../random.ts";
import { firstWhere } from "../../search.ts";
import { blocksOf, doubtOf, expected, fitNormal, gapsOf, precisionOf } from "../../stats/normal.ts";
import { type FillData, Guesses, type Method } from "../data.ts";
import { rankFeatures, trainingRows } from "./relevance.ts";

/** A category gets an indicator for each of its commonest values. */
const MOST_LEVELS = 40;
const MOST_TERMS = 90;
/** The training sample shrinks as the terms grow, so that an iteration stays under this many steps. */
const BUDGET_STEPS = 2e7;
const FIT = { mostIterations: 12, settled: 2e-3 };
const MOST_REMEMBERED_PATTERNS = 2000;
const MATCH_CANDIDATES = 5;
const PAUSE_GAPS = 512;

type Term = (row: number) => number;

/** The first row of each of the commonest values. */
function commonLevels(rows: Int32Array, valueOf: Term): number[] {
  const levels = new Map<number, { row: number; count: number }>();
  for (const row of rows) {
    const value = valueOf(row);
    if (levels.has(value)) levels.get(value)!.count++;
    else if (!Number.isNaN(value)) levels.set(value, { row, count: 1 });
  }
  return [...levels.values()]
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MOST_LEVELS)
    .map(({ row }) => row);
}

const indicators = (levels: readonly number[], valueOf: Term): Term[] =>
  levels.map(valueOf).map((level) => (row) => {
    const value = valueOf(row);
    return Number.isNaN(value) ? value : Number(value === level);
  });

function predictorTerms(data: FillData, known: Int32Array): Term[] {
  const sample = trainingRows(data, known);
  const terms = rankFeatures(data, known).flatMap(({ values, isCategory }) => {
    const valueOf: Term = (row) => values[data.features!.slots[row]!]!;
    return isCategory ? indicators(commonLevels(sample, valueOf), valueOf) : [valueOf];
  });
  return terms.slice(0, MOST_TERMS);
}

/** Predictive mean matching: a real value, from one of the known rows whose own prediction is closest. */
function matcher(training: Int32Array, predict: Term): (prediction: number) => number {
  const ranked = Array.from(training, (row) => ({ row, prediction: predict(row) })).toSorted(
    (a, b) => a.prediction - b.prediction,
  );
  const random = seededRandom(1);
  return (prediction) => {
    const low = firstWhere(ranked.length, (at) => ranked[at]!.prediction >= prediction);
    const close = ranked
      .slice(Math.max(0, low - MATCH_CANDIDATES), low + MATCH_CANDIDATES)
      .toSorted((a, b) => Math.abs(a.prediction - prediction) - Math.abs(b.prediction - prediction));
    return close[Math.floor(random() * Math.min(MATCH_CANDIDATES, close.length))]!.row;
  };
}

/**
 * Ridge regression through the covariance of the target and its predictors. Each gap is regressed on just the
 * predictors that its row has, so none of them is ever filled in.
 */
export const regression: Method<{ match?: boolean | undefined }> = async (data, { known, wanted, match }, job) => {
  const { numbers, codes } = data;
  const guesses = new Guesses(wanted.length);
  const predictors = predictorTerms(data, known);
  const classes = numbers ? [] : commonLevels(trainingRows(data, known), (row) => codes[row]!);
  const width = predictors.length + Math.max(1, classes.length);
  const training = trainingRows(data, known, Math.floor(BUDGET_STEPS / width ** 2));
  if (training.length === 0) return guesses;

  const observed = Array.from(training, (row) => numbers?.[row] ?? 0);
  const centre = observed.reduce((sum, value) => sum + value) / observed.length;
  const scale = Math.sqrt(observed.reduce((sum, value) => sum + (value - centre) ** 2, 0) / observed.length) || 1;
  const targets: Term[] = numbers
    ? [(row) => (numbers[row]! - centre) / scale]
    : indicators(classes, (row) => codes[row]!);
  const terms = [...targets, ...predictors];
  // The fewer rows there are for each term, the more the slopes are held back.
  const ridge = 0.2 / training.length + 0.5 * (predictors.length / training.length) ** 2;
  const pause = (done: number): Promise<void> => job.checkpoint({ task: "Fitting the regression", done });
  const fit = await fitNormal(blocksOf(Array.from(training, (row) => terms.map((term) => term(row)))), {
    ...FIT,
    ridge,
    pause,
  });
  const precision = precisionOf(fit, ridge);

  const models = new Map<string, { seen: number[]; unseen: number[]; doubt: number[] }>();
  const predict = (row: number): { values: number[]; isInformed: boolean } => {
    const values = terms.map((term, at) => (at < targets.length ? Number.NaN : term(row)));
    const unseen = gapsOf(values);
    const key = unseen.join();
    if (!models.has(key)) {
      if (models.size > MOST_REMEMBERED_PATTERNS) models.clear();
      const seen = [...values.keys()].filter((at) => !Number.isNaN(values[at]));
      models.set(key, { seen, unseen, doubt: doubtOf(precision, unseen) });
    }
    const model = models.get(key)!;
    return {
      values: expected(precision, values, model, model.doubt).slice(0, targets.length),
      isInformed: model.seen.length > 0,
    };
  };

  const donorFor = numbers && match ? matcher(training, (row) => predict(row).values[0]!) : undefined;
  const lowest = known.reduce((least, row) => Math.min(least, numbers?.[row] ?? 0), Infinity);
  const highest = known.reduce((most, row) => Math.max(most, numbers?.[row] ?? 0), -Infinity);
  for (const [at, row] of wanted.entries()) {
    if (at % PAUSE_GAPS === 0) await job.checkpoint({ task: "Predicting", done: at / wanted.length });
    const { values, isInformed } = predict(row);
    if (!isInformed) guesses.uninformed++;
    if (!numbers) guesses.donors[at] = classes[values.indexOf(Math.max(...values))]!;
    else if (donorFor) guesses.donors[at] = donorFor(values[0]!);
    else guesses.numbers[at] = Math.max(lowest, Math.min(highest, centre + scale * values[0]!));
  }
  return guesses;
};
