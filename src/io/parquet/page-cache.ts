import { LRUCache } from "lru-cache";
import { ByteArrays } from "./byte-arrays.ts";
import type { Values } from "./encodings.ts";
import { type DataPlace, type FlatPage, type PagePlace, withDictionaries } from "./pages.ts";

const CACHE_BYTES = 160 * 2 ** 20;
/** Roughly, a number with the text that a pass may give it, and a page without its contents. */
const [SPELLED_BYTES, PAGE_BYTES] = [32, 1024];

/**
 * Decoded pages and dictionaries. A page is kept without its dictionary. All files share the cache, so that a table of
 * many files takes no more memory than one file.
 */
export const cache = new LRUCache<PagePlace, Partial<FlatPage>>({ maxSize: CACHE_BYTES });

function sizeOf(values: Values): number {
  if (!(values instanceof ByteArrays)) return SPELLED_BYTES * values.length;
  // Those with no lengths between them are mostly decimals, times and UUIDs, which are spelled too.
  return values.bytes.length + values.starts.byteLength + (values.gap === 0 ? SPELLED_BYTES * values.length : 0);
}

/** A pass would push all other pages out for nothing, so it only takes free room. */
export function keep(place: PagePlace, page: Partial<FlatPage>, isPass: boolean): void {
  const { nulls, indexes, values = [] } = page;
  const size = PAGE_BYTES + (nulls?.byteLength ?? 0) + (indexes?.byteLength ?? 0) + sizeOf(values);
  if (!isPass || cache.calculatedSize + size <= CACHE_BYTES) cache.set(place, page, { size });
}

type PlacesByChunk = ReadonlyMap<unknown, readonly DataPlace[]>;

const owners = new FinalizationRegistry<PlacesByChunk>((byChunk) => {
  for (const places of byChunk.values()) for (const place of withDictionaries(places)) cache.delete(place);
});

/** Frees the pages at these places once nothing refers to `owner`, since a table is never told that it is closed. */
export const forgetWith = (owner: object, byChunk: PlacesByChunk): void => owners.register(owner, byChunk);
