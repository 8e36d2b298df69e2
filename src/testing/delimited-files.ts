import fc from "fast-check";
import Papa from "papaparse";
import { BLANKS, trimBlanks } from "../core/values/white-space.ts";
import { bytesOf, windows1252 } from "./bytes.ts";

export const MARKERS = ["NA", "null", "–", "n é", 'x"y', "it's", "-", "nil"];

const PIECES = ["a", "Zq", "12", "a longer run of text", "é", "€", "…", ",", ";", "\t", "|", "§", '"', "'", "\\", "\0"];
const BREAKS = ["\n", "\r", "\r\n"];
const NOT_IN_WINDOWS_1252 = /[^\0-\x7F\xA0-\xFF€…–]/u;

const styles = fc
  .record({
    encoding: fc.constantFrom("utf-8", "utf-8", "windows-1252"),
    delimiter: fc.constantFrom(",", ";", "\t", "|", "§", "→", "~|~"),
    quote: fc.constantFrom('"', "'"),
    escape: fc.constantFrom("double" as const, "backslash" as const),
    keepEmptyRows: fc.boolean(),
  })
  .filter(({ encoding, delimiter }) => encoding === "utf-8" || !NOT_IN_WINDOWS_1252.test(delimiter));

type Style = typeof styles extends fc.Arbitrary<infer T> ? T : never;

function savedCells({ encoding, delimiter, quote, escape }: Style) {
  const among = (texts: string[]) =>
    fc.constantFrom(...texts.filter((text) => encoding === "utf-8" || !NOT_IN_WINDOWS_1252.test(text)));
  const spaces = fc.string({ unit: among(BLANKS), maxLength: 2 });
  const texts = fc.oneof(
    fc.constant(""),
    spaces,
    fc.tuple(spaces, among(MARKERS), spaces).map((parts) => parts.join("")),
    fc.string({ unit: among([...PIECES, ...BREAKS, ...MARKERS, "日", "😀", "\u200B", " "]), maxLength: 4 }),
  );
  return fc.tuple(texts, fc.boolean()).map(([text, quoteAnyway]) => {
    if (!quoteAnyway && !text.startsWith(quote) && !text.includes(delimiter) && !/[\r\n]/.test(text)) return text;
    // PapaParse does not know an escaped backslash.
    if (escape === "backslash") return quote + text.replaceAll("\\", "").replaceAll(quote, `\\${quote}`) + quote;
    return quote + text.replaceAll(quote, quote + quote) + quote;
  });
}

/** Well-formed files with a header, each with the records that PapaParse finds in it. */
export function delimitedFiles({ ragged = true, mostRows = 8 } = {}) {
  return fc.tuple(styles, fc.integer({ min: 1, max: 4 })).chain(([style, width]) => {
    const cell = savedCells(style);
    const full = fc.array(cell, { minLength: width, maxLength: width });
    const odd = [fc.array(cell, { maxLength: width + 2 }), fc.array(fc.constant(""), { maxLength: width })];
    return fc
      .record({
        rows: fc.array(ragged ? fc.oneof(full, full, ...odd) : full, { maxLength: mostRows, size: "max" }),
        lineEnds: fc.array(fc.constantFrom(...BREAKS), { minLength: 1, maxLength: 3 }),
        endsWithBreak: fc.boolean(),
        hasBom: fc.boolean(),
      })
      .map(({ rows, ...saving }) => {
        const names = Array.from({ length: width }, (_, column) => `c${column}`);
        const lines = [names, ...rows].map((cells) => cells.join(style.delimiter));
        return { read: style, names, ...save(lines, style, saving) };
      });
  });
}

function save(
  lines: string[],
  style: Style,
  { lineEnds, endsWithBreak, hasBom }: { lineEnds: string[]; endsWithBreak: boolean; hasBom: boolean },
) {
  const saved: string[] = [];
  for (const [at, line] of lines.entries()) {
    const whole = line + (at < lines.length - 1 || endsWithBreak || line === "" ? lineEnds[at % lineEnds.length] : "");
    // A lone LF after a CR would join it.
    saved.push(whole === "\n" && saved.at(-1)!.endsWith("\r") ? "\r\n" : whole);
  }
  // PapaParse knows one line end at a time, so it gets mixed ones as LF.
  const newline = (new Set(lineEnds).size === 1 ? lineEnds[0] : "\n") as "\n";
  const { data, errors } = Papa.parse<string[]>(lines.join(newline) + newline, {
    delimiter: style.delimiter,
    quoteChar: style.quote,
    escapeChar: style.escape === "backslash" ? "\\" : style.quote,
    newline,
  });
  if (errors.length > 0 || data.length !== lines.length + 1) throw new Error(`Not well formed: ${lines}`);
  let line = 1;
  const records = saved.map((text, at) => {
    const record = { cells: data[at]!, saved: text, line };
    line += text.match(/\r\n|\r|\n/g)?.length ?? 0;
    return record;
  });
  const bom = hasBom && style.encoding === "utf-8" ? "\uFEFF" : "";
  const encode = (text: string) => (style.encoding === "utf-8" ? bytesOf(bom + text) : windows1252(text));
  return { records, encode, start: bom ? 3 : 0, bytes: encode(saved.join("")) };
}

export type GeneratedFile = ReturnType<typeof delimitedFiles> extends fc.Arbitrary<infer T> ? T : never;

export const isBareRecord = ({ cells }: { cells: string[] }) => cells.every((cell) => trimBlanks(cell) === "");

/** The records that count as rows. */
export function expectedRows({ records, names, read }: GeneratedFile) {
  const body = records.slice(1);
  if (names.length === 1) return body.slice(0, body.findLastIndex(({ saved }) => /[^ \t\r\n]/.test(saved)) + 1);
  const isBlankLine = ({ saved, cells }: (typeof body)[number]) => cells.length === 1 && trimBlanks(saved) === "";
  return body.filter((record) => !isBlankLine(record) && (read.keepEmptyRows || !isBareRecord(record)));
}

/** Bytes that are mostly the ones a scanner must act on, in any order. */
export const scrambledBytes = (maxLength: number) =>
  fc
    .array(
      fc.oneof(
        { weight: 12, arbitrary: fc.constantFrom('"', '"', ",", "||", "|", "\n", "\r", " ", "\\", "a").map(bytesOf) },
        fc.uint8Array({ minLength: 1, maxLength: 1 }),
      ),
      { maxLength, size: "max" },
    )
    .map((pieces) => Uint8Array.from(Buffer.concat(pieces)));

export const anyDialect = fc.record({
  delimiter: fc.constantFrom(",", "||", " ", " |"),
  quote: fc.constantFrom('"', '"', '"', ""),
  escape: fc.constantFrom("double" as const, "backslash" as const),
  skipSpaces: fc.boolean(),
});
