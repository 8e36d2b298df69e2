import { expect, test } from "vitest";
import { strayMarks } from "./stray-characters.ts";

test.each([
  ["New York", ""],
  [" a  b ", "0· 2· 3· 5·"],
  ["a\u00A0b\tc\nd", "1° 3→ 5↵"],
  ["a\u200Bb\u200Dc\0", "1¤ 3¤ 5¤"],
  ["👩\u200D💻", ""],
])("the stray characters of %j are marked", (text, marks) => {
  expect(
    strayMarks(text)
      .map((mark) => mark.join(""))
      .join(" "),
  ).toBe(marks);
});
