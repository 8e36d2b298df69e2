import type { ReadInfo } from "./table.ts";
import { plural, quoted } from "./wording.ts";

export const DELIMITER_NAMES = new Map([
  [",", "comma"],
  [";", "semicolon"],
  ["\t", "tab"],
  ["|", "pipe"],
  [" ", "space"],
]);

export const encodingLabel = (encoding: string): string =>
  encoding.startsWith("windows")
    ? encoding.replace("w", "W")
    : encoding === "shift_jis"
      ? "Shift_JIS"
      : encoding.toUpperCase();

/** How a file was read, in a few words. What is usual goes unsaid. */
export function describeReading(read: ReadInfo): string[] {
  const parts = [
    `${DELIMITER_NAMES.get(read.delimiter) ?? quoted(read.delimiter)}-separated`,
    encodingLabel(read.encoding),
    read.decimal === "," && "decimal comma",
    read.skipRows > 0 && `${plural(read.skipRows, "line")} skipped`,
    read.headerRows !== 1 && (read.headerRows === 0 ? "no header" : `${read.headerRows} header rows`),
    read.skipFooterRows > 0 && `${plural(read.skipFooterRows, "footer row")} skipped`,
  ];
  return parts.filter((part) => part !== false);
}
