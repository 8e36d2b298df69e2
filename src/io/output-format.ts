import { LacunaError } from "../core/errors.ts";
import {
  COMPRESSED_NAME,
  type Conversion,
  CONVERSION_INFO,
  CONVERSIONS,
  extensionOf,
  FORMAT_INFO,
  formatNamedBy,
} from "../core/formats.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import { listed, quoted } from "../core/wording.ts";

/** `same` is the source's own format, dialect and encoding, without its compression. */
export type OutputFormat = "same" | Conversion;

/** The extension that a same-format export of this file gets. */
export function ownExtension(
  sourceName: string,
  { format, delimiter }: Pick<ReadInfo, "format" | "delimiter">,
): string {
  const own = extensionOf(sourceName.replace(COMPRESSED_NAME, ""));
  const { extensions } = FORMAT_INFO[format];
  // JSON Lines are often saved as .json.
  if (extensions.includes(own) || (format === "jsonl" && own === "json")) return own;
  return delimiter === "\t" ? "tsv" : extensions[0]!;
}

/** The format that a file name asks for. A semicolon file saved as .csv stays a semicolon file. */
export function formatForName(
  name: string,
  sourceName: string,
  read: Pick<ReadInfo, "format" | "delimiter">,
): OutputFormat {
  const extension = extensionOf(name);
  if (extension === "" || extension === ownExtension(sourceName, read)) return "same";
  if (extension === "csv") return read.delimiter === "," || read.delimiter === ";" ? "same" : "csv";
  if (extension === "tsv") return read.delimiter === "\t" ? "same" : "tsv";
  const named = formatNamedBy(name);
  if (named === read.format) return "same";
  const other = CONVERSIONS.find((each) => each === extension) ?? CONVERSIONS.find((each) => each === named);
  if (other) return other;
  if (extension === extensionOf(sourceName) && !COMPRESSED_NAME.test(name) && !extension.startsWith("xls"))
    return "same";
  const known = listed(
    CONVERSIONS.map((format) => `.${format}`),
    CONVERSIONS.length,
    CONVERSIONS.length,
  );
  throw new LacunaError("unknown-format", `Lacuna cannot write ${quoted(`.${extension}`)} files. It writes ${known}.`);
}

/** A table that has no source, such as the change log, has no format of its own. It is CSV unless told otherwise. */
export const orCsv = (format: OutputFormat): Conversion => (format === "same" ? "csv" : format);

export const formatForNewTable = (name: string): Conversion =>
  orCsv(formatForName(name, "", { format: "delimited", delimiter: "," }));

export const hasOwnNumbers = (format: OutputFormat): boolean =>
  format !== "same" && FORMAT_INFO[CONVERSION_INFO[format].format].hasTypes;
