import type { Encoding, PageHeader } from "hyparquet";
import { bytesLeft, checkThrift, readerOf, take } from "./bytes.ts";
import { crc32 } from "./crc32.ts";
import { ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { lengthPrefixed, readValues, type Values } from "./encodings.ts";
import { type DataReader, parquetHeader } from "./hyparquet-internals.ts";
import { bitWidthOf, readRuns } from "./runs.ts";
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

export interface Page {
  /**
   * For each entry, its place in `values`. An entry without a value has a negative number, which says by how much its
   * definition level falls short.
   */
  slots: Int32Array;
  /** For each entry, if the leaf repeats. */
  repetitions: Int32Array | undefined;
  /** The page's own, or its dictionary. */
  values: Values;
  isIndexed: boolean;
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

/** What these pages and their dictionaries declare that they unpack to. */
export const unpackedSize = (places: readonly DataPlace[]): number =>
  [...places, ...new Set(places.map(({ dictionary }) => dictionary))].reduce(
    (sum, place) => sum + (place?.header.uncompressed_page_size ?? 0),
    0,
  );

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

function readLevels(bytes: Uint8Array, most: number, count: number): Int32Array {
  const levels = new Int32Array(count);
  ensure(readRuns(bytes, bitWidthOf(most), levels) <= most, "a level is out of range");
  return levels;
}

/** Turns definition levels into slots, in place, and gives the number of values. */
function numberValues(levels: Int32Array, present: number): number {
  let count = 0;
  for (let entry = 0; entry < levels.length; entry++) {
    const shortfall = levels[entry]! - present;
    levels[entry] = shortfall === 0 ? count++ : shortfall;
  }
  return count;
}

function lookUp(slots: Int32Array, indexes: Int32Array): void {
  for (let entry = 0; entry < slots.length; entry++) {
    const slot = slots[entry]!;
    if (slot >= 0) slots[entry] = indexes[slot]!;
  }
}

/** Fresh memory takes longer to get than to fill, so the indexes of most pages pass through this. */
let sharedIndexes: Int32Array | undefined;
const SHARED_INDEXES = 2 ** 18;

export function decodePage(
  place: DataPlace,
  packed: Uint8Array,
  leaf: Leaf,
  unpack: Unpack,
  dictionary: Values = [],
): Page {
  const { header, entryCount, encoding } = place;
  const { repetitionBytes, definitionBytes, body } = partsOf(header, packed, leaf, unpack);
  const repetitions = leaf.repetition ? readLevels(repetitionBytes, leaf.repetition, entryCount) : undefined;
  const slots = readLevels(definitionBytes, leaf.definition, entryCount);
  const count = numberValues(slots, leaf.definition);
  if (!isIndexed(encoding))
    return { slots, repetitions, values: readValues(body, encoding, leaf, count), isIndexed: false };
  if (count > 0) {
    const width = take(body, 1)[0]!;
    const indexes =
      count > SHARED_INDEXES
        ? new Int32Array(count)
        : (sharedIndexes ??= new Int32Array(SHARED_INDEXES)).subarray(0, count);
    ensure(
      readRuns(take(body, bytesLeft(body)), width, indexes) < dictionary.length,
      "a value is not in its dictionary",
    );
    lookUp(slots, indexes);
  }
  return { slots, repetitions, values: dictionary, isIndexed: true };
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
