import type { Job } from "../../core/job.ts";
import { borrowedPieces, type ByteSource, startsWith } from "../source.ts";
import { encodingName } from "./codec.ts";
import { Utf8Census } from "./utf8-census.ts";

export const UTF8_BOM = Uint8Array.of(0xef, 0xbb, 0xbf);

/** chardet judges a sample around the first byte outside ASCII, since that byte may come late. */
const SAMPLE_BYTES = { before: 2 ** 10, after: 2 ** 15 };
/** For when chardet names nothing usable. This encoding has a character for every byte. */
const ANY_BYTES = "windows-1252";

/** UTF-16 without a mark shows in its separators and line ends: every other byte of them is zero. */
function unmarkedUtf16(head: Uint8Array): string | undefined {
  if (!head.subarray(0, 4096).includes(0)) return undefined;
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

export function startsAsUtf8(head: Uint8Array, isWholeFile: boolean): boolean {
  const census = new Utf8Census();
  // A cut may fall inside a character.
  census.add(head, 0, isWholeFile ? head.length : head.findLastIndex((byte) => byte < 0x80) + 1);
  return census.isUtf8;
}

async function firstNonAscii(source: ByteSource, job: Job): Promise<number> {
  let offset = 0;
  for await (const chunk of borrowedPieces(source)) {
    for (let at = 0; at < chunk.length; at++) if (chunk[at]! > 0x7f) return offset + at;
    await job.checkpoint({ task: "Finding the encoding", done: (offset += chunk.length) / source.size });
  }
  return 0;
}

/** The WHATWG name of the likeliest encoding of text that is not UTF-8. */
export async function guessEncoding(source: ByteSource, job: Job): Promise<string> {
  const at = await firstNonAscii(source, job);
  const sample = await source.read(Math.max(0, at - SAMPLE_BYTES.before), at + SAMPLE_BYTES.after);
  const name = (await import("chardet")).detect(sample);
  try {
    return name && name !== "UTF-8" ? encodingName(name) : ANY_BYTES;
  } catch {
    return ANY_BYTES;
  }
}
