import { snappyUncompress } from "hyparquet";
import { snappyUncompressor } from "hysnappy";
import { readerOf, readVarint } from "./bytes.ts";
import { ensure } from "./damage.ts";

/** WebAssembly never gives memory back, so a decoder that has held a larger page is thrown away. */
const MOST_KEPT_BYTES = 32 * 2 ** 20;

function plainDecoder(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  snappyUncompress(packed, bytes);
  return bytes;
}

/** WebAssembly is three times as fast, but may be forbidden. */
function newDecoder(): typeof plainDecoder {
  try {
    return snappyUncompressor();
  } catch {
    return plainDecoder;
  }
}

let idle: typeof plainDecoder | undefined;

export function unpackSnappy(packed: Uint8Array, length: number): Uint8Array {
  // hysnappy trusts the length that the data starts with, and would fill the rest with an earlier page.
  ensure(readVarint(readerOf(packed)) === length, "a page's sizes differ");
  const decode = idle ?? newDecoder();
  // One that throws may be left in any state.
  idle = undefined;
  const bytes = decode(packed, length);
  if (length <= MOST_KEPT_BYTES) idle = decode;
  return bytes;
}
