import { expect, test } from "vitest";
import { timeBars } from "./bars.ts";

const period = ([rows, status]) => ({ period: String(rows), rows, status, expected: 24, low: 10, high: 38 });

test("a shared bar shows a failing period, and of several the furthest from its expected count", () => {
  const first = [
    [4, "fail"],
    [12, "fail"],
    [22, "fail"],
    [20, "pass"],
    [30, "fail"],
    [90, "fail"],
  ];
  const periods = [...first, ...Array.from({ length: 200 }, () => [24, "pass"])].map(period);
  expect(
    timeBars(periods, 0, periods.length)
      .slice(0, 3)
      .map(({ rows }) => rows),
  ).toEqual([4, 22, 90]);
});
