import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { GENERAL } from "./number-format.ts";
import { numberText } from "./number-text.ts";

test("a number of 17 digits loses its float noise, and no other digit", () => {
  const short = fc.tuple(
    fc.integer({ min: 1, max: 1e9 }),
    fc.integer({ min: -5, max: 5 }),
    fc.constantFrom(0, 1, -1, 1e3, 7e5),
  );
  return forAll(
    short,
    ([digits, exponent, noise]) => {
      const value = (digits / 7 ** (digits % 2)) * 10 ** exponent * (1 + noise * Number.EPSILON);
      const isNoisy = Number(value.toPrecision(15)) === Number(value.toPrecision(12)) && !Number.isInteger(value);
      const stored = value.toPrecision(17);
      fc.pre(!stored.endsWith("0"));
      expect(Number(numberText(stored, GENERAL))).toBe(isNoisy ? Number(value.toPrecision(15)) : value);
    },
    1000,
  );
});
