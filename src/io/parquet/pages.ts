import type { PageHeader } from "hyparquet";
import { bytesLeft, checkThrift, readerOf, take } from "./bytes.ts";
import { crc32 } from "./crc32.ts";
import { ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { bitWidthOf, lengthPrefixed, readRuns, readValues, type Stored } from "./encodings.ts";
import { type DataReader, parquetHeader } from "./hyparquet-internals.ts";
import type { Leaf } from "./schema.ts";

export type Unpack = (packed: Uint8Array, length: number) => Uint8Array;

export interface Page {
  /** One of each for every entry. */
  definitions: Uint8Array;
  repetitions: Uint8Array;
  /** One for every entry that is not null, or the dictionary that `indexes` point into. */
  values: ArrayLike<Stored>;
  indexes?: Uint32Array;
}

interface PageParts {
  repetitionBytes: Uint8Array;
  definitionBytes: Uint8Array;
  body: DataReader;
}

const NO_BYTES = new Uint8Array(0);

function partsOf(header: PageHeader, packed: Uint8Array, leaf: Leaf, unpack: Unpack): PageParts {
  const newer = header.data_page_header_v2;
  if (!newer) {
    if (leaf.definition && header.data_page_header!.definition_level_encoding === "BIT_PACKED") {
      throw unsupported("the outdated encoding BIT_PACKED");
    }
    const body = readerOf(unpack(packed, header.uncompressed_page_size));
    const repetitionBytes = leaf.repetition ? lengthPrefixed(body) : NO_BYTES;
    return { repetitionBytes, definitionBytes: leaf.definition ? lengthPrefixed(body) : NO_BYTES, body };
  }
  const reader = readerOf(packed);
  const repetitionBytes = take(reader, newer.repetition_levels_byte_length);
  const definitionBytes = take(reader, newer.definition_levels_byte_length);
  const length = header.uncompressed_page_size - reader.offset;
  const rest = packed.subarray(reader.offset);
  const body = readerOf(newer.is_compressed === false || length === 0 ? rest : unpack(rest, length));
  return { repetitionBytes, definitionBytes, body };
}

/** The pages of a chunk, each decoded only when it is asked for. */
export function* pagesOf(bytes: Uint8Array, leaf: Leaf, entryCount: number, unpack: Unpack): Generator<Page, void> {
  const reader = readerOf(bytes);
  let dictionary: ArrayLike<Stored> = [];
  while (entryCount > 0) {
    checkThrift(reader);
    const header = inLibrary(() => parquetHeader(reader));
    ensure(isCount(header.uncompressed_page_size), "a page has no size");
    const packed = take(reader, header.compressed_page_size);
    ensure(header.crc === undefined || header.crc === crc32(packed), "a page does not match its checksum");
    if (header.type === "INDEX_PAGE") continue;
    if (header.type === "DICTIONARY_PAGE") {
      const size = header.dictionary_page_header?.num_values;
      ensure(isCount(size), "a dictionary has no size");
      dictionary = readValues(readerOf(unpack(packed, header.uncompressed_page_size)), "PLAIN", leaf, size);
      continue;
    }
    const { num_values: count, encoding } = header.data_page_header_v2 ?? header.data_page_header ?? {};
    ensure(encoding && isCount(count, entryCount), "a page header is out of range");
    if (count === 0) continue;
    entryCount -= count;
    const { repetitionBytes, definitionBytes, body } = partsOf(header, packed, leaf, unpack);
    const repetitions = readRuns(repetitionBytes, bitWidthOf(leaf.repetition), new Uint8Array(count));
    const definitions = readRuns(definitionBytes, bitWidthOf(leaf.definition), new Uint8Array(count));
    let valueCount = 0;
    for (let at = 0; at < count; at++) {
      ensure(definitions[at]! <= leaf.definition && repetitions[at]! <= leaf.repetition, "a level is out of range");
      if (definitions[at] === leaf.definition) valueCount++;
    }
    if (valueCount === 0 || !encoding.endsWith("_DICTIONARY")) {
      yield { definitions, repetitions, values: readValues(body, encoding, leaf, valueCount) };
      continue;
    }
    const width = take(body, 1)[0]!;
    const indexes = readRuns(take(body, bytesLeft(body)), width, new Uint32Array(valueCount));
    for (let at = 0; at < valueCount; at++)
      ensure(indexes[at]! < dictionary.length, "a value is not in its dictionary");
    yield { definitions, repetitions, values: dictionary, indexes };
  }
}
