import { basePath } from "../folders.ts";
import type { SourceColumn, SparkSource } from "../source.ts";
import { literal, SPACES } from "../sql.ts";

/** One column's cell in a row, as SQL expressions. */
export interface SourceCell {
  /** Its text, or NULL. */
  text: string;
  /** True when the record has no such field. */
  isAbsent?: string | undefined;
  /** True for a list, an object or bytes, whose text no step may edit. No other value but a string has white space in its text. */
  isNested?: string | undefined;
  /** True for a string of JSON, which stays one even if it is spelled as a number. */
  isString?: string | undefined;
}

/** One format's way to its cells. */
export interface Reader {
  statements: string[];
  /** What follows FROM, with any WHERE. */
  from: string;
  /** For each of the files' columns. Only a reader that keeps cells has to give `isNested`. */
  cells: SourceCell[];
}

/** The first columns, which the reader gives. Those that come from a file's path follow. */
export const fileColumns = ({ columns, partitions = [], sourceColumn, table }: SparkSource): readonly SourceColumn[] =>
  table ? columns : columns.filter(({ name }) => name !== sourceColumn && !partitions.includes(name));

export const pathOf = ({ name, path }: SourceColumn): readonly string[] => path ?? name.split(".");

export const fileOptions = (source: SparkSource): Record<string, string | true | undefined> => ({
  path: source.location,
  basePath: basePath(source),
  recursiveFileLookup: source.isRecursive || undefined,
});

/** The files with their whole record as `r`, whose fields can be named by text. */
export const RECORDS = `SELECT struct(*) AS r,\n  ${SPACES}\nFROM source`;

export const field = (path: readonly string[]): string => `r${path.map((key) => `[${literal(key)}]`).join("")}`;
