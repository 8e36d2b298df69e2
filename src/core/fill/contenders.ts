import type { Job } from "../job.ts";
import { backtest, type Contender, isUniform, type Trial, whyInconclusive } from "./backtest.ts";
import type { FillData } from "./data.ts";
import { type FillSource, type Loaded, loadFillData, type Needs } from "./load.ts";
import { trainingRows } from "./methods/relevance.ts";
import { type FillOptions, isModelled, LEARNED_METHODS, type LearnedMethod } from "./registry.ts";

/** A key determines the target when rows that share it agree this often, and half of all rows share theirs. */
const AGREEMENT = 0.98;

/** The column that determines the target, as a store does its zip code, and that the most gaps have. */
function determinant(data: FillData, known: Int32Array, wanted: Int32Array): number | undefined {
  const { list, slots } = data.features!;
  const training = trainingRows(data, known);
  const found = list.flatMap(({ column, values }) => {
    const firstCodes = new Map<number, number>();
    let [repeats, agreeing] = [0, 0];
    for (const row of training) {
      const key = values[slots[row]!]!;
      if (Number.isNaN(key)) continue;
      if (!firstCodes.has(key)) firstCodes.set(key, data.codes[row]!);
      else {
        repeats++;
        agreeing += Number(firstCodes.get(key) === data.codes[row]);
      }
    }
    const determines =
      repeats >= Math.max(3, training.length / 3) &&
      agreeing >= AGREEMENT * repeats &&
      new Set(firstCodes.values()).size > 1;
    const reached = wanted.filter((row) => firstCodes.has(values[slots[row]!]!)).length;
    return determines && (reached > 0 || wanted.length === 0)
      ? [{ column, reached, agreement: agreeing / repeats }]
      : [];
  });
  return found.toSorted((a, b) => b.agreement - a.agreement || b.reached - a.reached)[0]?.column;
}

/** Back-tests every method that fits a column. `also` competes even without the `orderBy` that it would need to. */
export async function compareMethods(
  source: FillSource,
  { target, by, orderBy }: Pick<Needs, "target" | "by" | "orderBy">,
  { also, ...options }: FillOptions & { also?: LearnedMethod | undefined },
  wanted: Int32Array,
  job: Job,
): Promise<Loaded & { trials: Trial[]; inconclusive: string | undefined }> {
  const loaded = await loadFillData(source, { target, by, orderBy, codes: true, features: true }, wanted, job);
  const { data, known } = loaded;
  const inconclusive = whyInconclusive(data, known);
  if (isUniform(data, known)) return { ...loaded, trials: [], inconclusive };

  const fits = (method: LearnedMethod): boolean => {
    const { needs, requires, options: takes } = LEARNED_METHODS[method];
    if (needs === "numbers" && !data.numbers) return false;
    if (needs === "predictors") return data.features!.list.length > 0;
    if (requires) return String(options[requires[0]] ?? "") !== "";
    return !takes.includes("orderBy") || orderBy !== undefined || method === also;
  };
  const contenders = (Object.keys(LEARNED_METHODS) as LearnedMethod[])
    .filter(fits)
    .map((method): Contender => ({ method, by: isModelled(method) ? [] : by, data }));
  // The plain median or mode is always there to be compared with.
  if (by.length > 0)
    contenders.push({ method: data.numbers ? "median" : "mode", by: [], data: { ...data, groups: null } });

  const key = determinant(data, known, wanted);
  if (key !== undefined && by.join() !== String(key)) {
    const keyed = await loadFillData(
      source,
      { target, by: [key], orderBy: undefined, codes: false, features: false },
      wanted,
      job,
    );
    contenders.unshift({ method: "lookup", by: [key], data: { ...data, groups: keyed.data.groups } });
  }
  return { ...loaded, inconclusive, trials: await backtest(contenders, known, options, job) };
}
