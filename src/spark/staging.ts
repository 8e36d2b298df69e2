import { type Cells, ROW_ORDER } from "./cells.ts";
import { cachedView, listOf, SPACES, view } from "./sql.ts";

/**
 * Parsing text and judging its cells costs more than all that the steps do, and a script that counts, learns and writes
 * would do it for each. This makes the view `cells` of these statements read from a copy on the executors' disks.
 */
export function staged({ columns }: Cells, statements: readonly string[]): string[] {
  const definition = view("cells", "");
  const at = statements.findIndex((statement) => statement.includes(`\n${definition}`));
  const later = statements.slice(at + 1);
  // Spark keeps every column of a cached table, whether or not it is read.
  const read = new Set(later.flatMap((statement) => statement.match(/\w+/g) ?? []));
  const ids = columns.flatMap(({ vanished, text, isAbsent, isNested, isString, state }) =>
    vanished ? [] : [text, isAbsent, isNested, isString, state],
  );
  const kept = [ROW_ORDER, ...ids].filter((id): id is string => id !== undefined && read.has(id));
  return [
    ...statements.slice(0, at),
    statements[at]!.replace(definition, view("parsed", "")),
    // Looking for the best encoding of each column takes half as long again as the parsing.
    "SET spark.sql.inMemoryColumnarStorage.compressed = false",
    ...cachedView("staged", `SELECT\n${listOf(kept)}\nFROM parsed`),
    view("cells", `SELECT *,\n  ${SPACES}\nFROM staged`),
    ...later,
    "UNCACHE TABLE staged",
  ];
}
