import { shortened } from "../../core/wording.ts";
import type { ScannableText } from "./text-file.ts";

export const EXCERPT_LINES = 40;
export const EXCERPT_LINE_CHARACTERS = 2000;
const EXCERPT_BYTES = 2 ** 18;

export async function firstLinesOf({
  source,
  codec,
  start,
}: Pick<ScannableText, "source" | "codec" | "start">): Promise<string[]> {
  const bytes = await source.read(start, start + EXCERPT_BYTES);
  const text = codec.decode(bytes, 0, bytes.length).replace(/(\r\n?|\n)$/, "");
  return text.split(/\r\n?|\n/, EXCERPT_LINES).map((line) => shortened(line, EXCERPT_LINE_CHARACTERS));
}
