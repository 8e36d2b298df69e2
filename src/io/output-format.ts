import { LacunaError } from "../core/errors.ts";
import type { Format, ReadInfo } from "../core/read-settings.ts";
import { listed, quoted } from "../core/wording.ts";

export const CONVERSIONS = ["csv", "tsv", "jsonl", "json", "xlsx", "parquet"] as const;
type Conversion = (typeof CONVERSIONS)[number];

/** `same` is the source's own format, dialect and encoding, without its compression. */
export type OutputFormat = "same" | Conversion;

/** The extensions of each format, the usual one first. */
const EXTENSIONS: Record<Format, readonly string[]> = {
  delimited: ["csv", "tsv", "txt", "tab", "dat", "psv"],
  jsonl: ["jsonl", "ndjson"],
  json: ["json", "geojson"],
  xlsx: ["xlsx"],
  parquet: ["parquet", "pq"],
};
const COMPRESSED = /\.(gz|zip)$/i;

const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** The extension that a same-format export of this file gets. */
export function ownExtension(
  sourceName: string,
  { format, delimiter }: Pick<ReadInfo, "format" | "delimiter">,
): string {
  const own = extensionOf(sourceName.replace(COMPRESSED, ""));
  // JSON Lines are often saved as .json.
  if (EXTENSIONS[format].includes(own) || (format === "jsonl" && own === "json")) return own;
  return delimiter === "\t" ? "tsv" : EXTENSIONS[format][0]!;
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
  if (EXTENSIONS[read.format].includes(extension)) return "same";
  const other = (["jsonl", "json", "xlsx", "parquet"] as const).find((format) =>
    EXTENSIONS[format].includes(extension),
  );
  if (other) return other;
  if (extension === extensionOf(sourceName) && !COMPRESSED.test(name) && !extension.startsWith("xls")) return "same";
  const known = listed(
    CONVERSIONS.map((format) => `.${format}`),
    CONVERSIONS.length,
    CONVERSIONS.length,
  );
  throw new LacunaError("unknown-format", `Lacuna cannot write ${quoted(`.${extension}`)} files. It writes ${known}.`);
}

/** For a table that has no source, such as the change log. `same` is plain CSV there. */
export const formatForNewTable = (name: string): OutputFormat =>
  formatForName(name, "", { format: "delimited", delimiter: "," });

export const hasOwnNumbers = (format: OutputFormat): boolean => !["same", "csv", "tsv"].includes(format);
