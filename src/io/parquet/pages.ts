import type { Encoding, PageHeader } from "hyparquet";
import { bytesLeft, checkThrift, readerOf, take } from "./bytes.ts";
import { crc32 } from "./crc32.ts";
import { ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { lengthPrefixed, readValues, type Values } from "./encodings.ts";
import { type DataReader, parquetHeader } from "./hyparquet-internals.ts";
import { type Numbers, readLevels, readNulls, readRuns } from "./runs.ts";
import type { Leaf } from "./schema.ts";

/** Gives bytes of their own, which the caller may change. */
export type Unpack = (packed: Uint8Array, length: number) => Uint8Array;

/** Where a page's packed bytes are in the file. */
export interface PagePlace {
  header: PageHeader;
  start: number;
  end: number;
}

export interface DataPlace extends PagePlace {
  entryCount: number;
  encoding: Encoding;
  /** Set when its values are indexes into that page. */
  dictionary: PagePlace | undefined;
}

interface PageValues {
  /** One for every entry that is not null, or the dictionary that `indexes` point into. */
  values: Values;
  indexes: Numbers | undefined;
}

export interface Page extends PageValues {
  /** One of each for every entry. */
  definitions: Numbers;
  repetitions: Numbers;
}

/** A page of a leaf that does not repeat, so that its entries are rows. */
export interface FlatPage extends PageValues {
  /** The entries that have no value, in rising order. */
  nulls: Int32Array;
}

interface PageParts {
  repetitionBytes: Uint8Array;
  definitionBytes: Uint8Array;
  body: DataReader;
}

const NO_BYTES = new Uint8Array(0);

/** Lists the data pages of a chunk, whose bytes start at `offset` in the file, and verifies their checksums. */
export function listPages(bytes: Uint8Array, offset: number, entriesLeft: number): DataPlace[] {
  const reader = readerOf(bytes);
  const places: DataPlace[] = [];
  let dictionary: PagePlace | undefined;
  while (entriesLeft > 0) {
    checkThrift(reader);
    const header = inLibrary(() => parquetHeader(reader));
    ensure(isCount(header.uncompressed_page_size), "a page has no size");
    const packed = take(reader, header.compressed_page_size);
    ensure(header.crc === undefined || header.crc === crc32(packed), "a page does not match its checksum");
    const place = { header, start: offset + reader.offset - packed.length, end: offset + reader.offset };
    if (header.type === "DICTIONARY_PAGE") dictionary = place;
    else if (header.type !== "INDEX_PAGE") {
      const { num_values: entryCount, encoding } = header.data_page_header_v2 ?? header.data_page_header ?? {};
      ensure(encoding && isCount(entryCount, entriesLeft), "a page header is out of range");
      if (entryCount > 0)
        places.push({ ...place, entryCount, encoding, dictionary: isIndexed(encoding) ? dictionary : undefined });
      entriesLeft -= entryCount;
    }
  }
  return places;
}

const isIndexed = (encoding: Encoding): boolean => encoding.endsWith("_DICTIONARY");

export const withDictionaries = (places: readonly DataPlace[]): PagePlace[] => [
  ...new Set(places.flatMap(({ dictionary }) => dictionary ?? [])),
  ...places,
];

export function decodeDictionary({ header }: PagePlace, packed: Uint8Array, leaf: Leaf, unpack: Unpack): Values {
  const size = header.dictionary_page_header?.num_values;
  ensure(isCount(size), "a dictionary has no size");
  return readValues(readerOf(unpack(packed, header.uncompressed_page_size)), "PLAIN", leaf, size);
}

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
  const body = readerOf(newer.is_compressed === false || length === 0 ? new Uint8Array(rest) : unpack(rest, length));
  return { repetitionBytes, definitionBytes, body };
}

function valuesOf(
  body: DataReader,
  encoding: Encoding,
  leaf: Leaf,
  count: number,
  dictionary: Values = [],
): PageValues {
  if (!isIndexed(encoding)) return { values: readValues(body, encoding, leaf, count), indexes: undefined };
  const width = count === 0 ? 0 : take(body, 1)[0]!;
  const indexes = readRuns(
    take(body, bytesLeft(body)),
    width,
    count,
    dictionary.length - 1,
    "a value is not in its dictionary",
  );
  return { values: dictionary, indexes };
}

function decodePage(place: DataPlace, packed: Uint8Array, leaf: Leaf, unpack: Unpack, dictionary?: Values): Page {
  const { repetitionBytes, definitionBytes, body } = partsOf(place.header, packed, leaf, unpack);
  const repetitions = readLevels(repetitionBytes, leaf.repetition, place.entryCount);
  const definitions = readLevels(definitionBytes, leaf.definition, place.entryCount);
  let count = 0;
  for (let entry = 0; entry < definitions.length; entry++) if (definitions[entry] === leaf.definition) count++;
  return { definitions, repetitions, ...valuesOf(body, place.encoding, leaf, count, dictionary) };
}

export function decodeFlatPage(
  place: DataPlace,
  packed: Uint8Array,
  leaf: Leaf,
  unpack: Unpack,
  dictionary?: Values,
): FlatPage {
  const { definitionBytes, body } = partsOf(place.header, packed, leaf, unpack);
  const nulls = readNulls(definitionBytes, leaf.definition, place.entryCount);
  return { nulls, ...valuesOf(body, place.encoding, leaf, place.entryCount - nulls.length, dictionary) };
}

/** The pages of a chunk, each decoded only when it is asked for. */
export function* pagesOf(bytes: Uint8Array, leaf: Leaf, entryCount: number, unpack: Unpack): Generator<Page, void> {
  const packed = ({ start, end }: PagePlace): Uint8Array => bytes.subarray(start, end);
  const dictionaries = new Map<PagePlace | undefined, Values>();
  for (const place of listPages(bytes, 0, entryCount)) {
    const { dictionary } = place;
    if (dictionary && !dictionaries.has(dictionary))
      dictionaries.set(dictionary, decodeDictionary(dictionary, packed(dictionary), leaf, unpack));
    yield decodePage(place, packed(place), leaf, unpack, dictionaries.get(dictionary));
  }
}
