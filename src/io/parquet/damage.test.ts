import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { decoding } from "./damage.ts";
import { ByteWriter, writePageHeader } from "./hyparquet-internals.ts";
import { pagesOf } from "./pages.ts";

const LEAF = { type: "INT32", element: {}, definition: 0, repetition: 0 };
const bytesOf = (values) => new Uint8Array(Int32Array.from(values).buffer);

function chunk(values, crc) {
  const writer = new ByteWriter();
  const encodings = { encoding: "PLAIN", definition_level_encoding: "RLE", repetition_level_encoding: "RLE" };
  writePageHeader(writer, {
    type: "DATA_PAGE",
    uncompressed_page_size: 8,
    compressed_page_size: 8,
    crc,
    data_page_header: { num_values: 2, ...encodings },
  });
  writer.appendBytes(bytesOf(values));
  return new Uint8Array(writer.getBuffer());
}

const read = (bytes, unpack = (packed) => packed) =>
  decoding("the column", () => [...pagesOf(bytes, LEAF, 2, unpack).next().value.values]);

test.each([1, 2, 3, 4])("a page's checksum is verified: %i", (value) => {
  const crc = crc32(bytesOf([value, 7])) | 0;
  expect(read(chunk([value, 7], crc))).toEqual([value, 7]);
  expect(() => read(chunk([value, 8], crc))).toThrow(/damaged.*checksum/);
});

test("a bug of ours is not blamed on the file", () => {
  expect(() => read(chunk([1, 7]), () => undefined)).toThrow(TypeError);
  expect(() => read(chunk([1, 7]).subarray(0, 3))).toThrow(/damaged.*ends early/);
});
