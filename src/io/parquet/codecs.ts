import type { CompressionCodec } from "hyparquet";
import { ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { decompressPage } from "./hyparquet-internals.ts";
import type { Unpack } from "./pages.ts";
import { unpackSnappy } from "./snappy.ts";

/** Gives the memory for a page. */
export type Allocate = (length: number) => Uint8Array;

const fresh: Allocate = (length) => new Uint8Array(length);

/** Each page takes the place of the one before. New memory takes longer to get than a page takes to unpack. */
export function recycling(): Allocate {
  let memory = fresh(0);
  return (length) => {
    if (memory.length < length) memory = fresh(Math.ceil(1.125 * length));
    return memory.subarray(0, length);
  };
}

/** Uncompressed data is copied too, so that a page never keeps the rest of what was read in memory. */
export async function unpackerOf(codec: CompressionCodec, allocate = fresh): Promise<Unpack> {
  if (codec === "LZO") throw unsupported("LZO compression");
  const isCommon = codec === "SNAPPY" || codec === "UNCOMPRESSED";
  const codecs = isCommon
    ? { SNAPPY: (packed: Uint8Array, length: number) => unpackSnappy(packed, allocate(length)) }
    : (await import("./rarer-codecs.ts")).RARER_CODECS;
  return (packed, length) => {
    ensure(isCount(length), "a page has no size");
    if (length === 0) return new Uint8Array(0);
    const bytes = inLibrary(() => decompressPage(packed, length, codec, codecs));
    if (bytes !== packed) return bytes;
    const copy = allocate(length);
    copy.set(packed);
    return copy;
  };
}
