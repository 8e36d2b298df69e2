import type { Job } from "../job.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Span, Table } from "../table/table.ts";
import { quickReader } from "../values/quick-readers.ts";
import { isOrdered } from "../values/reading.ts";
import type { ColumnValues } from "./column-values.ts";
import { claimOf, type Listing } from "./listing.ts";

/** A column with too many values to judge each of them once. */
export interface UncodedColumn {
  column: ColumnValues;
  listings: Listing[];
}

const MOST_SHAPES = 200_000;
/** Each byte as itself, but for digits, capitals and small letters, which stand as one of their kind. */
const KINDS = Uint8Array.from({ length: 128 }, (_, byte) =>
  String.fromCharCode(byte).replace(/\d/, "9").replace(/[A-Z]/, "A").replace(/[a-z]/, "a").charCodeAt(0),
);

/** A hash of a cell's shape, or undefined unless it is ASCII. */
function shapeHash({ bytes, start, end }: Span): number | undefined {
  let hash = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at]! > 127) return undefined;
    hash = Math.imul(hash ^ KINDS[bytes[at]!]!, 0x01000193) + 1;
  }
  return hash >> 1;
}

/** Says from a cell's bytes that it is sound, when an earlier one of its shape was. Most cells then never become a string. */
function lister({
  column: { profile },
  listings,
}: UncodedColumn): (cells: ColumnCells, at: number, row: number) => void {
  const span: Span = { bytes: new Uint8Array(0), start: 0, end: 0 };
  const sound = new Set<number | undefined>();
  // Gaps and outliers have the shape of sound values, and so has 31 February.
  const shapesTell = !listings.some(({ kind }) => kind === "disguised-gap" || kind === "outlier");
  const readQuickly = isOrdered(profile.reading.type) && profile.misfits > 0 ? quickReader(profile.reading) : () => 0;
  return (cells, at, row) => {
    cells.locate(at, span);
    const shape =
      shapesTell && !Number.isNaN(readQuickly(span.bytes, span.start, span.end)) ? shapeHash(span) : undefined;
    if (sound.has(shape)) return;
    const text = cells.text(at);
    const claim = claimOf(listings, text);
    if (claim) listings[claim.at]!.add(row, text, claim.verdict);
    else if (shape !== undefined && sound.size < MOST_SHAPES) sound.add(shape);
  };
}

export async function listUncodedCells(
  table: Table,
  uncoded: readonly UncodedColumn[],
  job: Job,
  task: string,
): Promise<void> {
  const listers = uncoded.map(lister);
  for await (const batch of scan(table, { columns: uncoded.map(({ column }) => column.place), job, task })) {
    batch.columns.forEach((cells, place) => {
      for (let at = 0; at < batch.rowCount; at++)
        if (cells.hasValue(at)) listers[place]!(cells, at, batch.firstRow + at);
    });
  }
}
