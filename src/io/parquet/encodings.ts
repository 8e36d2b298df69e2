import type { Encoding } from "hyparquet";
import { checkExpansion } from "../limits.ts";
import { fixedArrays, joinedArrays, prefixedArrays } from "./byte-arrays.ts";
import { bytesLeft, readerOf, readVarint, take } from "./bytes.ts";
import { ensure, inLibrary, unsupported } from "./damage.ts";
import {
  byteStreamSplit,
  type DataReader,
  deltaBinaryUnpack,
  deltaByteArray,
  deltaLengthByteArray,
  readPlain,
} from "./hyparquet-internals.ts";
import { readRuns } from "./runs.ts";
import type { Leaf } from "./schema.ts";

/** A value as it is stored. An INT96 stays as its bytes. */
export type Stored = boolean | number | bigint | Uint8Array;

/** The values of a page or a dictionary. Numbers are in typed arrays, and bytes in `ByteArrays`. */
export interface Values {
  readonly length: number;
  at(place: number): Stored | undefined;
}

export const INT96_BYTES = 12;
const BYTES_PER_VALUE = { BOOLEAN: 1 / 8, INT32: 4, INT64: 8, INT96: INT96_BYTES, FLOAT: 4, DOUBLE: 8, BYTE_ARRAY: 4 };
/** Roughly what a view of some bytes costs in memory. */
const VIEW_BYTES = 64;

export const lengthPrefixed = (reader: DataReader): Uint8Array =>
  take(reader, readerOf(take(reader, 4)).view.getUint32(0, true));

/** A header out of range would send hyparquet backwards for ever. */
function checkDeltaHeader({ ...reader }: DataReader, count: number): void {
  const [blockSize, miniblocks, declared] = [readVarint(reader), readVarint(reader), readVarint(reader)];
  const isSound = blockSize > 0 && blockSize <= 2 ** 20 && blockSize % (miniblocks * 8) === 0 && declared >= count;
  ensure(isSound, "a delta header is out of range");
}

function readDeltas<T extends Int32Array | BigInt64Array>(reader: DataReader, output: T): T {
  checkDeltaHeader(reader, output.length);
  inLibrary(() => deltaBinaryUnpack(reader, output.length, output));
  return output;
}

function readDeltaArrays(reader: DataReader, count: number, hasPrefixes: boolean): Uint8Array[] {
  checkExpansion(reader.view.byteLength, count * VIEW_BYTES);
  const ahead = { ...reader };
  const prefixes = hasPrefixes ? readDeltas(ahead, new Int32Array(count)) : undefined;
  let [shared, own, previous] = [0, 0, 0];
  for (const [at, length] of readDeltas(ahead, new Int32Array(count)).entries()) {
    const prefix = prefixes?.[at] ?? 0;
    ensure(length >= 0 && prefix >= 0 && prefix <= previous, "a length is out of range");
    previous = prefix + length;
    shared += prefix;
    own += length;
  }
  take(ahead, own);
  checkExpansion(reader.view.byteLength, shared);
  const values: Uint8Array[] = [];
  inLibrary(() => (hasPrefixes ? deltaByteArray : deltaLengthByteArray)(reader, count, values));
  return values;
}

export function readValues(reader: DataReader, encoding: Encoding, leaf: Leaf, count: number): Values {
  if (count === 0) return [];
  const width = leaf.type === "FIXED_LEN_BYTE_ARRAY" ? leaf.element.type_length! : BYTES_PER_VALUE[leaf.type];
  const type = leaf.type === "INT96" ? "FIXED_LEN_BYTE_ARRAY" : leaf.type;
  const holdsBytes = type.endsWith("BYTE_ARRAY");
  if (encoding === "PLAIN" || encoding === "BYTE_STREAM_SPLIT") {
    ensure(count * width <= bytesLeft(reader), "it ends early");
    if (encoding === "BYTE_STREAM_SPLIT") {
      const values = inLibrary(() => byteStreamSplit(reader, count, type, width));
      return holdsBytes ? joinedArrays(values as Uint8Array[]) : values;
    }
    if (type === "BYTE_ARRAY") return prefixedArrays(reader, count);
    return holdsBytes ? fixedArrays(reader, count, width) : inLibrary(() => readPlain(reader, type, count, width));
  }
  if (encoding === "RLE" && type === "BOOLEAN")
    return readRuns(lengthPrefixed(reader), 1, count, 1, "a boolean is out of range");
  if (encoding === "DELTA_BINARY_PACKED" && type === "INT32") return readDeltas(reader, new Int32Array(count));
  if (encoding === "DELTA_BINARY_PACKED" && type === "INT64") return readDeltas(reader, new BigInt64Array(count));
  if (holdsBytes && (encoding === "DELTA_BYTE_ARRAY" || encoding === "DELTA_LENGTH_BYTE_ARRAY")) {
    const values = readDeltaArrays(reader, count, encoding === "DELTA_BYTE_ARRAY");
    ensure(type === "BYTE_ARRAY" || values.every(({ length }) => length === width), "a length is out of range");
    return joinedArrays(values);
  }
  throw unsupported(`the encoding ${encoding ?? "of a newer version"} for ${leaf.type} values`);
}
