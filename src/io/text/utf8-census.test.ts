import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, windows1252 } from "../../testing/bytes.ts";
import { forAll } from "../../testing/property.ts";
import { startsAsUtf8 } from "./detect-encoding.ts";
import { Utf8Census } from "./utf8-census.ts";

const EDGE_BYTES = [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xf0, 0xf4, 0xf5];
const edgeByte = fc.constantFrom(...EDGE_BYTES);
const pieces = fc.oneof(
  fc.string({ maxLength: 20 }).map(bytesOf),
  fc.string({ unit: "binary", maxLength: 2 }).map((text) => bytesOf(text.replaceAll("\uFFFD", ""))),
  fc.array(edgeByte, { maxLength: 4 }).map((bytes) => Uint8Array.from(bytes)),
  fc.tuple(fc.constantFrom(0xe0, 0xed, 0xf0, 0xf4), edgeByte).map((start) => Uint8Array.of(...start, 0x80, 0x80)),
);

test("counts characters and bad bytes as TextDecoder finds them, within its range only", () =>
  forAll(
    fc.tuple(fc.array(pieces), fc.nat(17)),
    ([parts, margin]) => {
      const bytes = Buffer.concat(parts);
      const readable = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).replaceAll("\uFFFD", "");
      const census = new Utf8Census();
      const bad = [];
      const around = Buffer.alloc(margin, 0x80);
      census.add(Buffer.concat([around, bytes, around]), margin, margin + bytes.length, (at) => bad.push(at - margin));
      expect(census.valid).toBe([...readable].filter((character) => character > "\x7F").length);
      expect(census.invalid).toBe(bad.length);
      expect(bytes.filter((_, at) => !bad.includes(at)).toString()).toBe(readable);
    },
    1000,
  ));

test("a few stray bytes stay UTF-8, and a cut character is no evidence", () => {
  expect(startsAsUtf8(Uint8Array.of(...bytesOf("é ü ñ "), 0xff, 10), true)).toBe(true);
  expect(startsAsUtf8(windows1252("café,ñ\n"), true)).toBe(false);
  expect(startsAsUtf8(bytesOf("abc€").subarray(0, -1), false)).toBe(true);
});
