import { LacunaError } from "../core/errors.ts";
import { type Format, FORMAT_INFO, FORMATS } from "../core/formats.ts";
import type { ReadOverrides } from "../core/read-settings.ts";
import type { Unpacked } from "./containers/unpack.ts";
import { type FileStart, FORMAT_IO } from "./formats.ts";
import { decodeAll, encodingName } from "./text/codec.ts";
import { declaredEncoding } from "./text/detect-encoding.ts";
import { WEB_PAGE_START } from "./web-page.ts";

const SNIFFED_BYTES = 2 ** 14;
const SAVE_AS_CSV = "Save its table as CSV, and open that.";
const UNPACK = "Unpack it, and open the file inside. Lacuna unpacks only gzip and zip.";

type Foreign = [signature: RegExp, name: string, advice: string];

/** Formats that Lacuna does not read, by their first bytes read as Latin-1. */
const FOREIGN_BINARY: Foreign[] = [
  [/^%PDF-/, "a PDF", "Ask for the data behind it, or copy its table into a spreadsheet and save that."],
  [
    /^\xD0\xCF\x11\xE0/,
    "an old Excel workbook (.xls) or a password-protected Office file",
    "Save it as .xlsx without a password, or as CSV.",
  ],
  [
    /^(\x89PNG|\xFF\xD8\xFF|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|\0\0\0.ftyp(heic|avif|mif1))/s,
    "an image",
    "Lacuna needs the table itself, not a picture of it.",
  ],
  [/^SQLite format 3\0/, "a SQLite database", SAVE_AS_CSV],
  [
    /^(ARROW1\0|FEA1\0|Obj\x01|ORC[\x00-\x1F])/,
    "an Arrow, Avro or ORC file",
    "Save it as Parquet or CSV, and open that.",
  ],
  [/^(\$FL[23]@|<stata_dta>|\0{12}\xC2\xEA\x81\x60|HEADER RECORD\*{7}LIB)/, "an SPSS, Stata or SAS file", SAVE_AS_CSV],
  [
    /^(BZh\d1AY|\xFD7zXZ|7z\xBC\xAF|Rar!\x1A|\x28\xB5\x2F\xFD|\x04\x22\x4D\x18)/,
    "a bzip2, xz, 7z, RAR, zstd or LZ4 archive",
    UNPACK,
  ],
  [/^.{257}ustar[\0 ]/s, "a tar archive", UNPACK],
  [/^(\xFF\xFE\0\0|\0\0\xFE\xFF)/, "UTF-32 text", "Save it as UTF-8, and open that."],
];

const FOREIGN_TEXT: Foreign[] = [
  [
    WEB_PAGE_START,
    "a web page (HTML)",
    "If it came from a download link, the link led to a page and not to the data. If it shows a table, copy and paste its cells.",
  ],
  [/^\s*<\?xml/, "XML", SAVE_AS_CSV],
  [/^\{\\rtf/, "a rich text document", "Save it as plain text, and open that."],
  [
    /^version https:\/\/git-lfs/,
    "a Git LFS pointer, not the data that it stands for",
    "Fetch the data with `git lfs pull`.",
  ],
];

function refuseAny(kinds: readonly Foreign[], start: string): void {
  for (const [signature, name, advice] of kinds) {
    if (signature.test(start))
      throw new LacunaError("unknown-format", `This file is ${name}, which Lacuna does not read. ${advice}`);
  }
}

/** Control characters other than those that text files use. */
const CONTROLS = /[\0-\x08\x0E-\x19]/g;

export const recognisedFormat = (among: "text" | "binary", file: FileStart): Format | undefined =>
  FORMATS.find((format) => {
    const { recognises } = FORMAT_IO[format];
    return FORMAT_INFO[format].isText === (among === "text") && recognises !== "any other text" && recognises(file);
  });

/** A file's format, by its first bytes. Throws when they show that it is no table that Lacuna reads. */
export async function sniffFormat({ source, isWorkbook }: Unpacked, given: ReadOverrides): Promise<Format | "summary"> {
  const head = await source.read(0, SNIFFED_BYTES);
  if (head.length === 0) throw new LacunaError("empty-file", "The file is empty.");
  const start = String.fromCharCode(...head.subarray(0, 512));
  if (/^(\xEF\xBB\xBF)?\s*\{\s*"lacuna"\s*:\s*"summary"/.test(start)) return "summary";
  // A recipe made for text still fits the same table in a binary format, which leaves nothing to be guessed.
  const binary = recognisedFormat("binary", { start, isWorkbook });
  if (binary) return binary;
  refuseAny(FOREIGN_BINARY, start);
  if (given.format && !FORMAT_INFO[given.format].isText) {
    throw new LacunaError(
      "bad-setting",
      `The recipe sets the format to ${FORMAT_INFO[given.format].label}, and this file is not that.`,
    );
  }

  const encoding = given.encoding ? encodingName(given.encoding) : (declaredEncoding(head) ?? "utf-8");
  const text = decodeAll(head, encoding);
  const controls = text.match(CONTROLS)?.length ?? 0;
  if (given.delimiter === undefined && controls > Math.max(2, text.length / 50)) {
    throw new LacunaError("unknown-format", `This file holds binary data, not text. ${SAVE_AS_CSV}`);
  }
  if (given.format) return given.format;
  const format = recognisedFormat("text", { start: text, isWorkbook });
  if (format) return format;
  refuseAny(FOREIGN_TEXT, text);
  return FORMATS.find((each) => FORMAT_IO[each].recognises === "any other text")!;
}
