import { sum } from "../../collections.ts";
import type { Band } from "../types.ts";
import { widened } from "./counts.ts";
import type { Sample } from "./samples.ts";

/** The plain baseline: the mean of the other closed periods with rows, and their standard deviation. */
export function meanBands(samples: readonly Sample[], deviations: number): (Band | undefined)[] {
  const isCounted = ({ rows, isClosed }: Sample): boolean => isClosed && rows > 0;
  const counts = samples.filter(isCounted).map(({ rows }) => rows);
  const mean = sum(counts) / counts.length;
  const squares = sum(counts.map((rows) => (rows - mean) ** 2));
  return samples.map((sample) => {
    const others = counts.length - Number(isCounted(sample));
    if (others < 2) return undefined;
    const own = isCounted(sample) ? sample.rows - mean : 0;
    const expected = mean - own / others;
    const variance = (squares - (own * own * counts.length) / others) / (others - 1);
    const reach = deviations * Math.sqrt(Math.max(variance, expected));
    return {
      expected,
      low: widened(Math.max(0, expected - reach), expected, -1),
      high: widened(expected + reach, expected, 1),
    };
  });
}
