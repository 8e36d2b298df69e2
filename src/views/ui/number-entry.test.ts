import { expect, test } from "vitest";
import { readEntry } from "./number-entry.ts";

const SHARE = { max: 1 };

test.each([
  ["0,8", SHARE, 0.8],
  [" 80 % ", SHARE, 0.8],
  ["33,3%", SHARE, 0.333],
  ["1,000", SHARE, 1],
  [",5", {}, 0.5],
  ["0,125", {}, 0.125],
  ["1.500", {}, 1.5],
  ["1e-7", {}, 1e-7],
  ["1,500", { whole: true }, 1500],
  ["10 000", { whole: true }, 10_000],
  ["80%", { max: 100, percent: true }, 80],
])("%s within %j is %d", (text, limits, value) => expect(readEntry(text, limits)).toEqual({ value }));

test.each([
  ["100", SHARE, "from 0 to 1"],
  ["101%", SHARE, "from 0 to 1"],
  ["", SHARE, "from 0 to 1"],
  ["-1", {}, "0 or more"],
  ["0x10", {}, "0 or more"],
  ["1e999", {}, "0 or more"],
  ["50%", {}, "0 or more"],
  ["0", { positive: true }, "above 0"],
  ["2,5", { whole: true, min: 1, max: 50 }, "whole number from 1 to 50"],
  ["1,500", {}, "1.5 or 1500"],
])("%s within %j is refused", (text, limits, fault) => expect(readEntry(text, limits).fault).toContain(fault));
