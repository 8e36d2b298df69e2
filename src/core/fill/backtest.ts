import type { Job } from "../job.ts";
import { seededRandom } from "../random.ts";
import { type FillData, type Guesses, NONE, type Task } from "./data.ts";
import { trainingRows } from "./methods/relevance.ts";
import { type FillOptions, isModelled, LEARNED_METHODS, type LearnedMethod } from "./registry.ts";
import { median, mode } from "./methods/by-group.ts";

const FOLDS = 5;
/** `nearest` compares each hidden row with each known one. Past this many pairs fewer are hidden, down to a floor. */
const MOST_PAIRS = 2500 ** 2;
const FEWEST_HIDDEN = 1000;

/** A method with the data that it works from, since each may group its rows another way. */
export interface Contender {
  method: LearnedMethod;
  /** The columns that it groups by. */
  by: readonly number[];
  data: FillData;
}

export interface Trial extends Contender {
  /** The root mean square error; for a category, the share that is wrong. */
  error: number;
  /** The share of hidden cells that it filled. The others count with the plain median's or mode's error. */
  coverage: number;
}

export function isUniform({ numbers, codes }: FillData, known: Int32Array): boolean {
  const values = numbers ?? codes;
  return known.every((row) => values[row] === values[known[0]!]);
}

/** Why hiding these cells would say nothing about the gaps. Undefined when it would. */
export function whyInconclusive(data: FillData, known: Int32Array): string | undefined {
  if (known.length < FOLDS) return `the column has fewer than ${FOLDS} values to test on`;
  if (isUniform(data, known))
    return "all known values are the same, so every method looks right, though a gap may mean something else";
  return undefined;
}

/** The cells to hide, in a seeded random order. */
function hiddenRows(data: FillData, known: Int32Array): number[] {
  const random = seededRandom(1);
  return [...trainingRows(data, known, Math.max(FEWEST_HIDDEN, Math.floor(MOST_PAIRS / known.length)))]
    .map((row) => ({ row, draw: random() }))
    .toSorted((a, b) => a.draw - b.draw)
    .map(({ row }) => row);
}

function makeFolds(known: Int32Array, hidden: readonly number[], count: number): Task[] {
  return Array.from({ length: count }, (_, fold) => {
    const wanted = Int32Array.from(hidden.filter((__, at) => at % count === fold)).toSorted();
    let next = 0;
    return { wanted, known: known.filter((row) => row !== wanted[next] || ++next < 0) };
  });
}

function lossOf({ numbers, codes }: FillData, guesses: Guesses, at: number, row: number): number {
  const donor = guesses.donors[at]!;
  if (!numbers) return Number(codes[donor] !== codes[row]);
  return ((donor === NONE ? guesses.numbers[at]! : numbers[donor]!) - numbers[row]!) ** 2;
}

/** Hides known cells in seeded folds, has each contender fill them, and ranks the errors. See `whyInconclusive` first. */
export async function backtest(
  contenders: readonly Contender[],
  known: Int32Array,
  options: FillOptions,
  job: Job,
): Promise<Trial[]> {
  const { data } = contenders[0]!;
  const hidden = hiddenRows(data, known);
  const folds = makeFolds(known, hidden, FOLDS);
  // Folds share one fit of a model, as long as together they hide no more of the table than one fold of a small one.
  const modelFolds = makeFolds(known, hidden, Math.ceil((FOLDS * hidden.length) / known.length));
  const plainGuesses = new Map<Task, Guesses>();
  const trials: Trial[] = [];
  const quiet: Job = {
    checkpoint: () => job.checkpoint({ task: "Back-testing", done: trials.length / contenders.length }),
  };
  for (const fold of [...folds, ...modelFolds])
    plainGuesses.set(fold, await (data.numbers ? median : mode)({ ...data, groups: null }, fold, quiet));
  for (const contender of contenders) {
    const method = await LEARNED_METHODS[contender.method].load();
    let [loss, filled] = [0, 0];
    for (const fold of isModelled(contender.method) ? modelFolds : folds) {
      const guesses = await method(contender.data, { ...options, ...fold }, quiet);
      for (const [at, row] of fold.wanted.entries()) {
        filled += Number(guesses.has(at));
        loss += lossOf(data, guesses.has(at) ? guesses : plainGuesses.get(fold)!, at, row);
      }
      await quiet.checkpoint({ task: "", done: 0 });
    }
    const error = data.numbers ? Math.sqrt(loss / hidden.length) : loss / hidden.length;
    trials.push({ ...contender, error, coverage: filled / hidden.length });
  }
  return trials.toSorted((a, b) => a.error - b.error);
}
