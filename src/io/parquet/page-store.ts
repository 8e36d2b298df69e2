import { LRUCache } from "lru-cache";
import { firstWhere } from "../../core/search.ts";
import { checkExpansion } from "../limits.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { unpackerOf } from "./codecs.ts";
import { columnLabel, decoding } from "./damage.ts";
import type { Values } from "./encodings.ts";
import type { Chunk, Footer, RowGroup } from "./footer.ts";
import { type DataPlace, decodeDictionary, decodePage, listPages, type PagePlace, unpackedSize } from "./pages.ts";
import { type ByteRange, readAhead, type ReadRange } from "./ranges.ts";
import type { Leaf } from "./schema.ts";

/** A decoded page of a leaf that does not repeat, so that its entries are rows. */
export interface RowPage {
  firstRow: number;
  /** For each row, its place in `values`, or a negative number for a null. */
  slots: Int32Array;
  values: Values;
  /** The values are a dictionary. */
  isIndexed: boolean;
}

type RowPlace = DataPlace & { firstRow: number };

/** What the pages of one chunk are decoded with. It holds on to their dictionary, which the cache may not. */
interface ChunkReading {
  chunk: Chunk;
  leaf: Leaf;
  read: ReadRange;
  /** A pass would push all other pages out of the cache for nothing, so it only takes free room. */
  isPass: boolean;
  dictionary?: { place: PagePlace; values: Values };
}

const CACHE_BYTES = 160 * 2 ** 20;
/** A value with the text that it gets once a pass asks for it, and a page without its values. */
const [SPELLED_BYTES, PAGE_BYTES] = [32, 1024];
/** The next row group is read while this one is decoded, unless it is larger than this. */
const MOST_AHEAD_BYTES = 32 * 2 ** 20;

/**
 * The slots of data pages, and the values of those that have their own and of dictionaries. All files share it, so
 * that a table of many files takes no more memory than one.
 */
const cache = new LRUCache<PagePlace, Partial<RowPage>>({ maxSize: CACHE_BYTES });

function keep(place: PagePlace, { slots, values }: Partial<RowPage>, isPass: boolean): void {
  const valueBytes =
    values instanceof ByteArrays
      ? values.bytes.length + values.starts.byteLength
      : SPELLED_BYTES * (values?.length ?? 0);
  const size = PAGE_BYTES + (slots?.byteLength ?? 0) + valueBytes;
  if (!isPass || cache.calculatedSize + size <= CACHE_BYTES) cache.set(place, { slots, values }, { size });
}

const uncached = (places: readonly RowPlace[]): ByteRange[] =>
  places.flatMap((place) => [place.dictionary ?? [], place].flat()).filter((place) => !cache.has(place));

const placeOf = <T extends { firstRow: number }>(parts: readonly T[], row: number): T =>
  parts[firstWhere(parts.length, (at) => parts[at]!.firstRow > row) - 1]!;

/** Decodes the pages of a file's plain columns on demand. */
export class PageStore {
  /** How many bytes have been unpacked again for chosen rows, after the cache had let them go. */
  rereadBytes = 0;

  private readonly footer: Footer;
  /** Known once a chunk has been read. */
  private readonly places = new Map<Chunk, RowPlace[]>();
  private unpackedBytes = 0;

  constructor(footer: Footer) {
    this.footer = footer;
  }

  /** The pages of each leaf, in order. The leaves share their reads, so all must finish a row group before any starts the next. */
  pagesOf(leaves: readonly Leaf[]): AsyncGenerator<RowPage, void>[] {
    const { groups } = this.footer;
    const reads = new Map<RowGroup | undefined, ReadRange>();
    const readOf = (at: number): ReadRange => {
      if (!reads.delete(groups[at - 1]) && reads.has(groups[at])) return reads.get(groups[at])!;
      for (const group of groups.slice(at, at + 2)) {
        if (reads.has(group)) continue;
        const ranges = this.rangesOf(group, leaves, (places) => places);
        const bytes = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
        if (group === groups[at] || bytes <= MOST_AHEAD_BYTES) reads.set(group, readAhead(this.footer.source, ranges));
      }
      return reads.get(groups[at])!;
    };
    return leaves.map((leaf) => this.leafPages(leaf, readOf));
  }

  /** Shows `visit` each page that has some of these rows, with those rows. They must be in rising order. */
  async visitRows(
    rows: readonly number[],
    leaves: readonly Leaf[],
    visit: (page: RowPage, rows: readonly number[], leafAt: number) => void,
  ): Promise<void> {
    const byGroup = [...splitRows(this.footer.groups, rows)];
    const readOf = ([group, own]: (typeof byGroup)[number]): ReadRange =>
      readAhead(
        this.footer.source,
        this.rangesOf(group, leaves, (places) => [...splitRows(places, own).keys()]),
      );
    let ahead = byGroup[0] && readOf(byGroup[0]);
    for (const [at, [group, own]] of byGroup.entries()) {
      const read = ahead!;
      ahead = byGroup[at + 1] && readOf(byGroup[at + 1]!);
      for (const [leafAt, leaf] of leaves.entries()) {
        const reading = { chunk: group.chunks[leaf.index]!, leaf, read, isPass: false };
        for (const [place, held] of splitRows(await this.placesOf(group, reading), own)) {
          if (!cache.has(place)) this.rereadBytes += place.header.uncompressed_page_size;
          visit(await pageAt(place, reading), held, leafAt);
        }
      }
    }
  }

  private async *leafPages(leaf: Leaf, readOf: (group: number) => ReadRange): AsyncGenerator<RowPage, void> {
    for (const [at, group] of this.footer.groups.entries()) {
      const reading = { chunk: group.chunks[leaf.index]!, leaf, read: readOf(at), isPass: true };
      for (const place of await this.placesOf(group, reading)) yield await pageAt(place, reading);
    }
  }

  /** What must be read for the pages that `choose` picks: all of a chunk whose pages are not known yet. */
  private rangesOf(group: RowGroup, leaves: readonly Leaf[], choose: (places: RowPlace[]) => RowPlace[]): ByteRange[] {
    return leaves.flatMap(({ index }) => {
      const places = this.places.get(group.chunks[index]!);
      return places ? uncached(choose(places)) : [group.chunks[index]!];
    });
  }

  private async placesOf({ firstRow }: RowGroup, { chunk, leaf, read }: ChunkReading): Promise<RowPlace[]> {
    const bytes = this.places.has(chunk) ? undefined : await read(chunk);
    if (bytes && !this.places.has(chunk)) {
      const places = decoding(columnLabel(leaf), () => listPages(bytes, chunk.start, chunk.entryCount));
      checkExpansion(this.footer.source.size, (this.unpackedBytes += unpackedSize(places)));
      this.places.set(
        chunk,
        places.map((place) => Object.assign(place, { firstRow: (firstRow += place.entryCount) - place.entryCount })),
      );
    }
    return this.places.get(chunk)!;
  }
}

/** Rising rows, by the row group or page that has them. */
function splitRows<T extends { firstRow: number }>(parts: readonly T[], rows: readonly number[]): Map<T, number[]> {
  const split = new Map<T, number[]>();
  for (const row of rows) {
    const part = placeOf(parts, row);
    if (!split.get(part)?.push(row)) split.set(part, [row]);
  }
  return split;
}

async function dictionaryAt(place: PagePlace, reading: ChunkReading): Promise<Values> {
  if (reading.dictionary?.place === place) return reading.dictionary.values;
  let values = cache.get(place)?.values;
  if (!values) {
    const [packed, unpack] = [await reading.read(place), await unpackerOf(reading.chunk.codec)];
    values = decoding(columnLabel(reading.leaf), () => decodeDictionary(place, packed, reading.leaf, unpack));
    keep(place, { values }, reading.isPass);
  }
  reading.dictionary = { place, values };
  return values;
}

async function pageAt(place: RowPlace, reading: ChunkReading): Promise<RowPage> {
  const dictionary = place.dictionary && (await dictionaryAt(place.dictionary, reading));
  let page = cache.get(place);
  if (!page) {
    const [packed, unpack] = [await reading.read(place), await unpackerOf(reading.chunk.codec)];
    page = decoding(columnLabel(reading.leaf), () => decodePage(place, packed, reading.leaf, unpack, dictionary));
    keep(place, dictionary ? { slots: page.slots } : page, reading.isPass);
  }
  return {
    firstRow: place.firstRow,
    slots: page.slots!,
    values: dictionary ?? page.values!,
    isIndexed: dictionary !== undefined,
  };
}
