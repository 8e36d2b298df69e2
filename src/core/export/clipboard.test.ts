import { expect, test } from "vitest";
import { checkCopySize, clipboardLine } from "./clipboard.ts";

test("copied cells stay one cell each, and formulas stay text", () => {
  expect(clipboardLine(["a\tb", "two\nlines", '"quoted"', '5" nail', null, undefined, "=1+1", "-2.5"])).toBe(
    `"a\tb"\t"two\nlines"\t"""quoted"""\t5" nail\t\t\t'=1+1\t-2.5`,
  );
});

test("a copy past the limit is refused", () => {
  expect(() => checkCopySize(200_000, "cells")).not.toThrow();
  expect(() => checkCopySize(200_001, "cells")).toThrow("at most 200,000 cells");
});
