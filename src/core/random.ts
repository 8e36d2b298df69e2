export type Random = () => number;

/** A seeded generator of numbers from 0 up to 1 (Mulberry32), so that one recipe always gives one result. */
export function seededRandom(seed: number): Random {
  // In a variable, a number of 32 bits would be allocated anew at each call.
  const states = Int32Array.of(seed);
  return () => {
    const state = (states[0] = (states[0]! + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
