import { FORMAT_INFO } from "./formats.ts";
import type { ReadInfo } from "./read-settings.ts";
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

/** The format, and for text its encoding. */
export function describeFormat({ format, delimiter, encoding }: ReadInfo): string[] {
  if (delimiter !== null)
    return [`${DELIMITER_NAMES.get(delimiter) ?? quoted(delimiter)}-separated`, encodingLabel(encoding)];
  const { label } = FORMAT_INFO[format];
  return encoding === "utf-8" ? [label] : [label, encodingLabel(encoding)];
}

/** How a file was read, in a few words. What is usual goes unsaid. */
export function describeReading(read: ReadInfo): string[] {
  const { hasLayout } = FORMAT_INFO[read.format];
  const parts = [
    ...describeFormat(read),
    read.compression ?? false,
    read.sheet !== undefined && `sheet ${quoted(read.sheet)}`,
    read.decimal === "," && "decimal comma",
    read.skipRows > 0 && `${plural(read.skipRows, "line")} skipped`,
    hasLayout && read.headerRows !== 1 && (read.headerRows === 0 ? "no header" : `${read.headerRows} header rows`),
    read.skipFooterRows > 0 && `${plural(read.skipFooterRows, "footer row")} skipped`,
  ];
  return parts.filter((part) => typeof part === "string");
}
