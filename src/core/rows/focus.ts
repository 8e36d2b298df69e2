import { hasBit } from "../gaps/patterns.ts";
import type { Grouping } from "../groups/grouping.ts";
import { NO_VALUE } from "../groups/grouping.ts";
import type { Job } from "../job.ts";
import { CellKey, listedText } from "../profile/value-table.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import type { GapIndex, Table } from "../table.ts";
import { quickReader, valueOf, type ValueReading } from "../values/reading.ts";
import { PresentCells } from "./present-cells.ts";
import { RowSet } from "./row-set.ts";

/** What a column's present cell must be. A range leaves out `to`, unless it is the `last`. */
export type CellTest =
  | { is: "text"; text: string }
  | { is: "range"; from: number; to: number; last: boolean }
  | { is: "misfit" }
  | { is: "nan" };

/** The rows behind a bar, a pattern or a group. Every part that is given must hold. */
export interface Focus {
  missing?: number[];
  notMissing?: number[];
  rows?: { start: number; end: number };
  /** Null stands for the rows with no value. */
  group?: { column: number; byDay: boolean; values: (string | null)[] };
  cell?: { column: number; test: CellTest };
  /** The column whose cell breaks its standard. */
  breaking?: number;
  /** The rows whose time is in one of these ordered spans of instants, or with `outside` in none. */
  times?: { settings: AuditSettings; spans: [start: number, end: number][]; outside?: boolean };
}

export async function rowsWhoseCell(
  table: Table,
  { column, test }: NonNullable<Focus["cell"]>,
  reading: ValueReading,
  job: Job,
): Promise<RowSet> {
  const found = new RowSet(table.rowCount);
  const present = new PresentCells(table.index);
  const readQuickly = quickReader(reading);
  const key = new CellKey();
  const passes = (value: number | undefined): boolean => {
    if (test.is !== "range") return test.is === "misfit" ? value === undefined : Number.isNaN(value);
    return value !== undefined && value >= test.from && (value < test.to || (test.last && value === test.to));
  };
  for await (const batch of table.scan(job, "Finding the rows")) {
    present.load(batch);
    for (let row = 0; row < batch.rowCount; row++) {
      const cell = present.at(row, column);
      if (cell < 0) continue;
      if (test.is === "text") {
        if (listedText(batch.text(cell)) === test.text) found.add(batch.firstRow + row);
        continue;
      }
      key.locate(batch, cell);
      const quick = readQuickly(batch.bytes, key.start, key.end);
      if (passes(Number.isNaN(quick) ? valueOf(batch.text(cell).trim(), reading) : quick))
        found.add(batch.firstRow + row);
    }
  }
  return found;
}

/** `grouping` and `cellRows` are what the focus's `group` and `cell` need from the file. */
export function focusedRows(
  { patterns, rowPatterns }: GapIndex,
  focus: Focus,
  grouping?: Grouping,
  cellRows?: RowSet,
): RowSet {
  const { missing = [], notMissing = [], rows: { start, end } = { start: 0, end: Infinity }, group } = focus;
  const fits = Uint8Array.from(patterns.counts, (_, pattern) => {
    const lacks = (column: number): boolean => hasBit(patterns.missing, patterns.words, pattern, column);
    return Number(missing.every(lacks) && !notMissing.some(lacks));
  });
  const inGroup = grouping?.values.map(
    (value, id) => (value !== null || id === NO_VALUE) && group!.values.includes(value),
  );
  const found = new RowSet(rowPatterns.rowCount);
  for (let row = start; row < Math.min(end, rowPatterns.rowCount); row++) {
    if (
      fits[rowPatterns.of(row)] === 1 &&
      (!inGroup || inGroup[grouping!.ids.of(row)]) &&
      (!cellRows || cellRows.has(row))
    )
      found.add(row);
  }
  return found;
}
