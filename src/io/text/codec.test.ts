import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { UTF8 } from "./codec.ts";

test("decodes a span of any length as TextDecoder does", () => {
  const byte = fc.oneof({ arbitrary: fc.nat(0x7f), weight: 40 }, fc.nat(0xff));
  return forAll(fc.tuple(fc.array(byte, { maxLength: 50, size: "max" }), fc.nat(3)), ([codes, start]) => {
    const bytes = Uint8Array.from([...codes, 65]);
    expect(UTF8.decode(bytes, start, codes.length)).toBe(new TextDecoder().decode(bytes.subarray(start, codes.length)));
  });
});
