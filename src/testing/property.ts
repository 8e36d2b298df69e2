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

/** Numbers from 0 to 1, for examples too large to generate with shrinking. */
export function seededRandom(state: number): () => number {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
