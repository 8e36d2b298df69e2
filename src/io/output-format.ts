import { LacunaError } from "../core/problems.ts";
import type { ReadInfo } from "../core/table.ts";
import { listed, quoted } from "../core/wording.ts";

export const CONVERSIONS = ["csv", "tsv"] as const;

/** `same` is the source's own format, dialect and encoding. */
export type OutputFormat = "same" | (typeof CONVERSIONS)[number];

export const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** The extension that a same-format export of this file gets. */
export function ownExtension(sourceName: string, read: ReadInfo): string {
  const own = extensionOf(sourceName);
  if (["csv", "tsv", "txt", "tab", "dat", "psv"].includes(own)) return own;
  return read.delimiter === "\t" ? "tsv" : "csv";
}

/** The format that a file name asks for. A semicolon file saved as .csv stays a semicolon file. */
export function formatForName(name: string, sourceName: string, read: ReadInfo): OutputFormat {
  const extension = extensionOf(name);
  if (extension === ownExtension(sourceName, read) || ["", "txt", "tab", "dat", "psv"].includes(extension))
    return "same";
  if (extension === "csv") return read.delimiter === "," || read.delimiter === ";" ? "same" : "csv";
  if (extension === "tsv") return read.delimiter === "\t" ? "same" : "tsv";
  if (extension === extensionOf(sourceName)) return "same";
  const known = listed(
    CONVERSIONS.map((format) => `.${format}`),
    CONVERSIONS.length,
    CONVERSIONS.length,
  );
  throw new LacunaError("unknown-format", `Lacuna cannot write ${quoted(`.${extension}`)} files. It writes ${known}.`);
}
