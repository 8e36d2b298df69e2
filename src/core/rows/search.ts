import { folded } from "../filter/fold.ts";
import type { Job } from "../job.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Span, Table } from "../table/table.ts";
import { RowSet } from "./row-set.ts";

/** Text that a cell must contain, ignoring case and accents. Without `column`, any cell of the row may. */
export interface Search {
  text: string;
  column?: number | undefined;
}

const MOST_REMEMBERED_CHARACTERS = 2 ** 20;
const LOWER_CASE = Uint8Array.from({ length: 128 }, (_, byte) => String.fromCharCode(byte).toLowerCase().charCodeAt(0));

/** Tests cells in their bytes, and makes a string only of those that the bytes do not settle. */
function cellMatcher(needle: string): (cells: ColumnCells, row: number) => boolean {
  // A file may escape other characters, so only a run of these is sure to be in its bytes.
  const run = (needle.match(/[a-z\d .-]+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), "");
  const probe = Uint8Array.from(run, (character) => character.charCodeAt(0));
  const [first, isWhole] = [probe[0], run === needle];
  const span: Span = { bytes: probe, start: 0, end: 0 };
  const known = new Map<string, boolean>();
  let remembered = 0;

  function inText(text: string | null | undefined): boolean {
    if (!text) return false;
    let found = known.get(text);
    if (found === undefined) {
      found = folded(text).includes(needle);
      if ((remembered += text.length) < MOST_REMEMBERED_CHARACTERS) known.set(text, found);
    }
    return found;
  }

  return (cells, row) => {
    if (first === undefined || !cells.hasValue(row)) return inText(cells.cell(row));
    cells.locate(row, span);
    const { bytes, end } = span;
    for (let at = span.start; at < end; at++) {
      const byte = bytes[at]!;
      if (byte > 127) return inText(cells.cell(row));
      if (LOWER_CASE[byte] !== first || at + probe.length > end) continue;
      let same = 1;
      while (same < probe.length && LOWER_CASE[bytes[at + same]!] === probe[same]) same++;
      if (same === probe.length) return isWhole || inText(cells.cell(row));
    }
    return false;
  };
}

/** The rows in which one of these columns has the text. `found` fills in file order, and can be read meanwhile. */
export async function searchRows(
  table: Table,
  columns: readonly number[],
  text: string,
  job: Job,
  found = new RowSet(table.rowCount),
): Promise<RowSet> {
  const matches = cellMatcher(folded(text));
  for await (const { firstRow, rowCount, columns: all } of scan(table, { columns, job, task: "Searching" })) {
    for (let row = 0; row < rowCount; row++) {
      let at = 0;
      while (at < all.length && !matches(all[at]!, row)) at++;
      if (at < all.length) found.add(firstRow + row);
    }
  }
  return found;
}
