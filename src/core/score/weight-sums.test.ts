import { expect, test } from "vitest";
import { range, seededRandom } from "../../testing/property.ts";
import { weightOutside } from "./weight-sums.ts";

test("kept sums follow every change of weight, to the last bit", () => {
  const random = seededRandom(3);
  const planes = {
    words: 3,
    size: 20_000,
    first: Uint32Array.from(range(60_000), () => random() * 2 ** 32),
    second: null,
  };
  let weights = Float64Array.from(range(70), random);
  for (const column of [0, 0, 40, 69]) {
    weights = weights.with(column, random());
    expect(weightOutside(planes, weights).slice(0, 500)).toEqual(weightOutside({ ...planes, size: 500 }, weights));
  }
});
