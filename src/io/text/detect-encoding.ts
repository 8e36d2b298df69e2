import { startsWith } from "../source.ts";
import { Utf8Census } from "./utf8-census.ts";

export const UTF8_BOM = Uint8Array.of(0xef, 0xbb, 0xbf);

/** UTF-16 without a mark shows in its separators and line ends: every other byte of them is zero. */
function unmarkedUtf16(head: Uint8Array): string | undefined {
  const zeros = [0, 0];
  head.subarray(0, 4096).forEach((byte, at) => (zeros[at % 2]! += Number(byte === 0)));
  const [even, odd] = zeros as [number, number];
  if (Math.max(even, odd) < Math.max(2, Math.min(head.length, 4096) / 20)) return undefined;
  return odd > 5 * even ? "utf-16le" : even > 5 * odd ? "utf-16be" : undefined;
}

/** The encoding that the first bytes settle beyond doubt, if any. */
export function declaredEncoding(head: Uint8Array): string | undefined {
  if (startsWith(head, UTF8_BOM)) return "utf-8";
  if (startsWith(head, [0xff, 0xfe])) return "utf-16le";
  if (startsWith(head, [0xfe, 0xff])) return "utf-16be";
  return unmarkedUtf16(head);
}

export async function encodingFromCensus(census: Utf8Census): Promise<string> {
  return census.isUtf8 ? "utf-8" : (await import("./legacy-encoding.ts")).legacyEncoding(census.evidence);
}

export function guessEncoding(head: Uint8Array, isWholeFile: boolean): Promise<string> {
  const census = new Utf8Census();
  // A cut may fall inside a character.
  census.add(head, 0, isWholeFile ? head.length : head.findLastIndex((byte) => byte < 0x80) + 1);
  return encodingFromCensus(census);
}
