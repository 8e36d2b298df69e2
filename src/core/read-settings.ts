import type { Format } from "./formats.ts";
import type { DateOrder } from "./values/date.ts";
import type { DecimalMark } from "./values/number.ts";

/** How a file was read: what was detected, with the recipe's overrides on top. Null where a format has no such thing. */
export interface ReadInfo {
  format: Format;
  compression?: "gzip" | "zip";
  encoding: string;
  delimiter: string | null;
  /** Empty when quotes are ordinary characters. */
  quote: string | null;
  escape: "double" | "backslash" | null;
  skipSpaces: boolean;
  decimal: DecimalMark;
  skipRows: number;
  headerRows: number;
  skipFooterRows: number;
  keepEmptyRows: boolean;
  /** The workbook's sheet that was read, and all that it has. */
  sheet?: string;
  sheets?: string[];
}

/** How to read a file: each setting that is given replaces what would be detected. */
export interface ReadOverrides {
  format?: Format | undefined;
  encoding?: string | undefined;
  delimiter?: string | undefined;
  quote?: string | undefined;
  escape?: "double" | "backslash" | undefined;
  skipSpaces?: boolean | undefined;
  decimal?: DecimalMark | undefined;
  skipRows?: number | undefined;
  headerRows?: number | undefined;
  skipFooterRows?: number | undefined;
  keepEmptyRows?: boolean | undefined;
  sheet?: string | undefined;
}

/** How to read one of several files. */
export interface FileOverrides extends ReadOverrides {
  dateOrder?: DateOrder | undefined;
}

/** What was detected in a sample. It holds only for data in which nothing can be, such as that at a cluster's URI. */
export interface DetectedSettings extends ReadOverrides {
  /** The columns that folders such as `day=2024-03-01` name. */
  partitions?: string[] | undefined;
}

/** The recipe's `read` section. Its settings hold for every file of the table. */
export interface TableOverrides extends ReadOverrides {
  /** Names an added column that holds the name of each row's file. */
  sourceColumn?: string | undefined;
  /** More settings for single files, by name. */
  files?: Record<string, FileOverrides> | undefined;
  detected?: DetectedSettings | undefined;
}
