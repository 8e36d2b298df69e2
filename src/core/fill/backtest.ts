import type { Job } from "../job.ts";
import { seededRandom } from "../random.ts";
import { type FillData, type Guesses, NONE, type Task } from "./data.ts";
import { trainingRows } from "./methods/relevance.ts";
import { type FillOptions, LEARNED_METHODS, type LearnedMethod } from "./registry.ts";
import { median, mode } from "./methods/by-group.ts";

const FOLDS = 5;
const MOST_HIDDEN = 2500;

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

function makeFolds(data: FillData, known: Int32Array): Task[] {
  const random = seededRandom(1);
  const hidden = [...trainingRows(data, known, MOST_HIDDEN)]
    .map((row) => ({ row, draw: random() }))
    .toSorted((a, b) => a.draw - b.draw);
  return Array.from({ length: Math.min(FOLDS, hidden.length) }, (_, fold) => {
    const wanted = Int32Array.from(
      hidden.filter((__, at) => at % FOLDS === fold),
      ({ row }) => row,
    ).toSorted();
    let next = 0;
    return { wanted, known: known.filter((row) => row !== wanted[next] || ++next < 0) };
  });
}

function lossOf({ numbers, codes }: FillData, guesses: Guesses, at: number, row: number): number {
  const donor = guesses.donors[at]!;
  if (!numbers) return Number(codes[donor] !== codes[row]);
  return ((donor === NONE ? guesses.numbers[at]! : numbers[donor]!) - numbers[row]!) ** 2;
}

/** Hides known cells in five seeded folds, has each contender fill them, and ranks the errors. Needs two known rows. */
export async function backtest(
  contenders: readonly Contender[],
  known: Int32Array,
  options: FillOptions,
  job: Job,
): Promise<Trial[]> {
  const { data } = contenders[0]!;
  const folds = makeFolds(data, known);
  const totals = contenders.map(() => ({ loss: 0, filled: 0, hidden: 0 }));
  let done = 0;
  const quiet: Job = {
    checkpoint: () => job.checkpoint({ task: "Back-testing", done: done / (folds.length * contenders.length) }),
  };
  for (const fold of folds) {
    const plain = await (data.numbers ? median : mode)({ ...data, groups: null }, fold, quiet);
    for (const [place, contender] of contenders.entries()) {
      const method = await LEARNED_METHODS[contender.method].load();
      const guesses = await method(contender.data, { ...options, ...fold }, quiet);
      const total = totals[place]!;
      fold.wanted.forEach((row, at) => {
        total.hidden++;
        total.filled += Number(guesses.has(at));
        total.loss += lossOf(data, guesses.has(at) ? guesses : plain, at, row);
      });
      done++;
      await quiet.checkpoint({ task: "", done: 0 });
    }
  }
  return contenders
    .map((contender, place) => {
      const { loss, filled, hidden } = totals[place]!;
      return {
        ...contender,
        error: data.numbers ? Math.sqrt(loss / hidden) : loss / hidden,
        coverage: filled / hidden,
      };
    })
    .toSorted((a, b) => a.error - b.error);
}
