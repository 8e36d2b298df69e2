import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { isPlaceholderInText, mayBePlaceholder } from "./placeholders.ts";

const word = fc.constantFrom(
  "na",
  "n/a",
  "TBD",
  "Unknown",
  "néant",
  "não consta",
  "k.A.",
  "#¡VALOR!",
  "--",
  "?",
  "xxx",
);
const edge = fc.constantFrom("", "", "(", "<", "_", "A", "7");

test("the quick test on bytes lets every placeholder through", () =>
  forAll(
    fc.tuple(edge, word, edge).map((parts) => parts.join("")),
    (text) => {
      const bytes = Buffer.from(`${text}7`);
      expect(mayBePlaceholder(bytes, 0, bytes.length - 1) || !isPlaceholderInText(text)).toBe(true);
    },
    1000,
  ));

test("and rules out ids", () => {
  for (const id of ["QZ81", "7NA", "N7"]) expect(mayBePlaceholder(Buffer.from(id), 0, id.length)).toBe(false);
});
