/** A script for spark-sql, and the way to read what it prints. */
export interface SparkJob<T> {
  sql: string;
  read(output: readonly string[]): T | Promise<T>;
}

/** The fields of the printed rows whose first field is `tag`. */
export const linesOf = (output: readonly string[], tag: string): string[][] =>
  output.filter((line) => line.startsWith(`${tag}\t`)).map((line) => line.split("\t").slice(1));

/** The one row of an aggregate. NULL, as a sum of no rows is, counts as 0. */
export function numbersOf(output: readonly string[], tag: string): number[] {
  const [fields] = linesOf(output, tag);
  if (!fields) throw new Error(`Spark ended without printing its result (${tag}).`);
  return fields.map((field) => (field === "NULL" ? 0 : Number(field)));
}

/** Text that a job printed through `hex`, so that its tabs and line breaks could not split it. */
export const textOfHex = (hex: string): string =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(
    Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)),
  );
