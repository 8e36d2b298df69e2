import { type Random, seededRandom } from "../random.ts";

interface Drawing {
  random: Random;
  /** A whole number from 0 up to `limit`. */
  below(limit: number): number;
  oneOf<T>(values: readonly T[]): T;
}

/** Seeded, so that a sample is the same every time. */
export function drawing(seed: number): Drawing {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  return { random, below, oneOf: (values) => values[below(values.length)]! };
}

export const padded = (value: number, digits: number): string => String(value).padStart(digits, "0");

/** No cell may need quotes. */
export const csvOf = (rows: readonly object[]): string =>
  `${[Object.keys(rows[0]!), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
