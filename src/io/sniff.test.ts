import { expect, test } from "vitest";
import { Engine } from "../engine/engine.ts";
import { memorySource, windows1252 } from "../testing/bytes.ts";

const describeText = (text, read = {}) =>
  new Engine(memorySource(windows1252(text))).query("describe", { recipe: { version: 1, read } });

test.each([
  ["", "The file is empty."],
  ["\xEF\xBB\xBF", "no header and no rows"],
  [" \r\n\n", "no header and no rows"],
  ["%PDF-1.7\n", "a PDF"],
  ["\x89PNG\r\n", "an image"],
  ["SQLite format 3\0", "a SQLite database"],
  ["\xD0\xCF\x11\xE0", "Office file"],
  ["\xFF\xFE\0\0a\0\0\0", "UTF-32"],
  ["\x01\x02\x03\x04abc", "binary data"],
])("%j is refused with its cause", async (text, cause) => {
  await expect(describeText(text)).rejects.toThrow(cause);
});

test("a control character that the recipe names as the delimiter is no sign of binary data", async () => {
  const { columns } = await describeText("a\x01b\x01c\n1\x012\x013\n", { delimiter: "\x01" });
  expect(columns.map(({ name }) => name)).toEqual(["a", "b", "c"]);
});
