import type { ReadOverrides } from "../../core/read-settings.ts";
import { dumpFooterLines } from "../layout/dump.ts";
import { isFence } from "../layout/title.ts";
import { skipLines, type TextPosition } from "../text/lines.ts";
import type { ScannableText } from "../text/text-file.ts";
import { detectDialect } from "./detect-dialect.ts";
import type { LayoutHints } from "./layout.ts";
import type { RecordRange } from "./read-records.ts";

const DIALECT_SAMPLE_BYTES = [2 ** 15, 2 ** 18, 2 ** 21];
const DIALECT_SAMPLE_LINES = 10;
const TAIL_BYTES = 2 ** 14;

/** Whole lines from a place on: enough of them to judge by, even when each is very long. */
async function firstLines({ source, codec }: ScannableText, offset: number): Promise<string> {
  let text = "";
  for (const length of DIALECT_SAMPLE_BYTES) {
    const bytes = await source.read(offset, offset + length);
    text = codec.decode(bytes, 0, bytes.length);
    if (offset + length >= source.size) return text;
    if (text.replace(/^#.*/gm, "").split(/[\r\n]+/, DIALECT_SAMPLE_LINES + 1).length > DIALECT_SAMPLE_LINES) break;
  }
  const lastBreak = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"));
  return lastBreak > 0 ? text.slice(0, lastBreak) : text;
}

async function lastLines({ source, codec }: ScannableText): Promise<string[]> {
  const tail = await source.read(Math.max(0, source.size - TAIL_BYTES), source.size);
  return codec
    .decode(tail, 0, tail.length)
    .trimEnd()
    .split(/[\r\n]+/);
}

/** A text's dialect, and its records after the lines that the user, a `sep=` line or a code fence says to skip. */
export async function textRange(
  text: ScannableText,
  given: ReadOverrides,
): Promise<{ range: RecordRange } & LayoutHints> {
  const { source, codec } = text;
  const top: TextPosition = { offset: text.start, line: 1 };
  const topLines = await firstLines(text, top.offset);
  const [opening, firstLine = ""] = /^\s*(.*)/.exec(topLines)!;
  const declared = /^"?sep=(.)"?[,;\t ]*$/i.exec(firstLine)?.[1];
  const opensFence = isFence(firstLine);
  const skippedLine = opensFence || declared !== undefined ? firstLine : undefined;

  const from = await skipLines(source, top, given.skipRows ?? (skippedLine ? opening.split(/\r\n?|\n/).length : 0));
  const lines = from === top ? topLines : await firstLines(text, from.offset);
  const dialect = detectDialect(opensFence ? lines.replace(/^(```|~~~)\s*$/m, "") : lines, {
    ...given,
    delimiter: given.delimiter ?? declared,
  });
  const tail = await lastLines(text);
  const fenced = opensFence && tail.length > 1 && /^(```|~~~)$/.test(tail.at(-1)!);
  return {
    range: { source, codec, dialect, from, end: source.size },
    skippedLine,
    fenced,
    dumpFooter: dumpFooterLines(fenced ? tail.slice(0, -1) : tail),
  };
}
