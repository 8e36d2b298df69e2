import { firstWhere } from "../../core/search.ts";
import { checkExpansion } from "../limits.ts";
import { unpackerOf } from "./codecs.ts";
import { columnLabel, decoding } from "./damage.ts";
import type { Values } from "./encodings.ts";
import type { Chunk, Footer, RowGroup } from "./footer.ts";
import { cache, forgetWith, keep } from "./page-cache.ts";
import {
  type DataPlace,
  decodeDictionary,
  decodeFlatPage,
  listPages,
  type PagePlace,
  withDictionaries,
} from "./pages.ts";
import { type ByteRange, readAhead, type ReadRange } from "./ranges.ts";
import type { RowPage } from "./row-page.ts";
import type { Leaf } from "./schema.ts";

interface RowPlace extends DataPlace {
  firstRow: number;
  wasDecoded?: true;
}

/** The rows from `firstRow` on. */
export type RowStretch = Pick<RowGroup, "firstRow" | "rowCount">;

const overlaps = (firstRow: number, rowCount: number, stretch: RowStretch): boolean =>
  firstRow < stretch.firstRow + stretch.rowCount && stretch.firstRow < firstRow + rowCount;

/** What the pages of one chunk are decoded with. It holds on to their dictionary, which the cache may not. */
interface ChunkReading {
  chunk: Chunk;
  leaf: Leaf;
  read: ReadRange;
  /** All pages are read in turn. */
  isPass: boolean;
  dictionary?: { place: PagePlace; values: Values };
}

/** The next row group is read while this one is decoded, unless it is larger than this. */
const MOST_AHEAD_BYTES = 32 * 2 ** 20;

const uncached = (places: readonly RowPlace[]): ByteRange[] =>
  withDictionaries(places).filter((place) => !cache.has(place));

const placeOf = <T extends { firstRow: number }>(parts: readonly T[], row: number): T =>
  parts[firstWhere(parts.length, (at) => parts[at]!.firstRow > row) - 1]!;

/** Decodes the pages of a file's plain columns on demand. */
export class PageStore {
  private readonly footer: Footer;
  /** Known once a chunk has been read. */
  private readonly places = new Map<Chunk, RowPlace[]>();
  private unpackedBytes = 0;

  constructor(footer: Footer) {
    this.footer = footer;
    forgetWith(this, this.places);
  }

  /**
   * For each leaf, the pages that have rows of the stretch. The leaves share their reads, so all must finish a row group
   * before any starts the next.
   */
  pagesOf(leaves: readonly Leaf[], stretch: RowStretch): AsyncGenerator<RowPage, void>[] {
    const groups = this.footer.groups.filter(({ firstRow, rowCount }) => overlaps(firstRow, rowCount, stretch));
    const wanted = (places: RowPlace[]): RowPlace[] =>
      places.filter(({ firstRow, entryCount }) => overlaps(firstRow, entryCount, stretch));
    const reads = new Map<RowGroup | undefined, ReadRange>();
    const readOf = (at: number): ReadRange => {
      if (!reads.delete(groups[at - 1]) && reads.has(groups[at])) return reads.get(groups[at])!;
      for (const group of groups.slice(at, at + 2)) {
        if (reads.has(group)) continue;
        const ranges = this.rangesOf(group, leaves, wanted);
        const bytes = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
        if (group === groups[at] || bytes <= MOST_AHEAD_BYTES) reads.set(group, readAhead(this.footer.source, ranges));
      }
      return reads.get(groups[at])!;
    };
    const placesOf = this.placesOf.bind(this);
    return leaves.map(async function* (leaf) {
      for (const [at, group] of groups.entries()) {
        const reading = { chunk: group.chunks[leaf.index]!, leaf, read: readOf(at), isPass: true };
        for (const place of wanted(await placesOf(group, reading))) yield await pageAt(place, reading);
      }
    });
  }

  /**
   * Shows `visit` each page that has some of these rows, with those rows. They must be in rising order.
   * `wasDropped` says that the page had to be decoded again.
   */
  async visitRows(
    rows: readonly number[],
    leaves: readonly Leaf[],
    visit: (page: RowPage, rows: readonly number[], leafAt: number, wasDropped: boolean) => void,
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
          const wasDropped = place.wasDecoded === true && !cache.has(place);
          visit(await pageAt(place, reading), held, leafAt, wasDropped);
        }
      }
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
      for (const { header } of withDictionaries(places)) this.unpackedBytes += header.uncompressed_page_size;
      checkExpansion(this.footer.source.size, this.unpackedBytes);
      this.places.set(
        chunk,
        places.map((place) => Object.assign(place, { firstRow: (firstRow += place.entryCount) - place.entryCount })),
      );
    }
    return this.places.get(chunk)!;
  }
}

/** Rising rows, by the row group or page that has them. */
export function splitRows<T extends { firstRow: number }>(
  parts: readonly T[],
  rows: readonly number[],
): Map<T, number[]> {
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
    page = decoding(columnLabel(reading.leaf), () => decodeFlatPage(place, packed, reading.leaf, unpack, dictionary));
    place.wasDecoded = true;
    keep(place, dictionary ? { ...page, values: undefined } : page, reading.isPass);
  }
  const { firstRow, entryCount } = place;
  return {
    firstRow,
    end: firstRow + entryCount,
    nulls: page.nulls!,
    indexes: page.indexes,
    values: dictionary ?? page.values!,
  };
}
