import fc from "fast-check";

/** Change it with LACUNA_SEED, and search longer with LACUNA_EFFORT, to look for new faults. */
const seed = Number(process.env["LACUNA_SEED"] ?? 1);
const effort = Number(process.env["LACUNA_EFFORT"] ?? 1);

/** Checks a claim on generated values: the same ones in every run. */
export function forAll<T>(values: fc.Arbitrary<T>, claim: (value: T) => unknown, runs = 100): Promise<void> {
  return fc.assert(
    fc.asyncProperty(values, async (value) => void (await claim(value))),
    // Shrinking never yields, so the test's own time limit could not stop it.
    { seed, numRuns: runs * effort, interruptAfterTimeLimit: 55_000 * effort, markInterruptAsFailure: true },
  );
}

export const range = (length: number, first = 0): number[] => Array.from({ length }, (_, at) => first + at);

export { seededRandom } from "../core/random.ts";
