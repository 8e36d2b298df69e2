import { expect, test } from "vitest";
import { range, seededRandom } from "../../testing/property.ts";
import { movingWeightOutside } from "./moving-weight.ts";
import { weightOutside } from "./weight-sums.ts";

test.each([
  ["whole", (random) => Math.floor(random() * 1e6)],
  ["fractional", (random) => random()],
])("kept sums follow every change of %s weights, to the last bit", (_, draw) => {
  const random = seededRandom(3);
  const plane = () => Uint32Array.from(range(30_000), () => random() * 2 ** 32);
  const planes = { words: 3, size: 10_000, first: plane(), second: plane() };
  let weights = Float64Array.from(range(70), () => draw(random));
  for (const columns of [[0], [0], [0], [40], [40], [], [0], [1, 69], [69], [69]]) {
    for (const column of columns) weights = weights.with(column, draw(random));
    const [kept, plain] = [movingWeightOutside, weightOutside].map((sum) => sum(planes, weights));
    expect(kept.findIndex((sum, pattern) => sum !== plain[pattern])).toBe(-1);
  }
});
