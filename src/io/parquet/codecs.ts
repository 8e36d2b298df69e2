import type { CompressionCodec } from "hyparquet";
import { ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { decompressPage } from "./hyparquet-internals.ts";
import type { Unpack } from "./pages.ts";
import { unpackSnappy } from "./snappy.ts";

/** Uncompressed data is copied too, so that a page never keeps the rest of what was read in memory. */
export async function unpackerOf(codec: CompressionCodec): Promise<Unpack> {
  if (codec === "LZO") throw unsupported("LZO compression");
  const isCommon = codec === "SNAPPY" || codec === "UNCOMPRESSED";
  const codecs = isCommon ? { SNAPPY: unpackSnappy } : (await import("./rarer-codecs.ts")).RARER_CODECS;
  return (packed, length) => {
    ensure(isCount(length), "a page has no size");
    if (length === 0) return new Uint8Array(0);
    const bytes = inLibrary(() => decompressPage(packed, length, codec, codecs));
    return bytes === packed ? new Uint8Array(bytes) : bytes;
  };
}
