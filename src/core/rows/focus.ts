import type { FilterCondition } from "../filter/condition.ts";
import { hasBit } from "../gaps/patterns.ts";
import { type Grouping, NO_VALUE } from "../groups/grouping.ts";
import type { Job } from "../job.ts";
import type { ProblemName } from "../problems/problem.ts";
import { listedText } from "../profile/value-table.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import type { Rule } from "../rules/registry.ts";
import type { Step } from "../steps/registry.ts";
import { valueReader } from "../table/read-values.ts";
import { scan } from "../table/scan.ts";
import type { PatternIndex, Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { RowSet } from "./row-set.ts";

/** What a column's present cell must be. A range leaves out `to`, unless it is the `last`. */
export type CellTest =
  | { is: "text"; text: string }
  | { is: "range"; from: number; to: number; last: boolean }
  | { is: "misfit" }
  | { is: "nan" };

/** The rows behind a bar, a pattern or a group. Every part that is given must hold. */
export interface Focus {
  /** Judged on the table after the steps. It stands alone, as `bin` does. */
  condition?: FilterCondition;
  /** A bin of the threshold's histogram. */
  bin?: number;
  /** The column whose cell is missing or invalid, before any step. It stands alone too. */
  unusable?: number;
  missing?: number[];
  notMissing?: number[];
  rows?: { start: number; end: number };
  /** Null stands for the rows with no value. */
  group?: { column: number; byDay: boolean; values: (string | null)[] };
  /** Judged on the table after the steps. */
  cell?: { column: number; test: CellTest };
  /** The rows that break this rule, which need not be the recipe's. It stands alone. */
  violating?: Rule;
  /** The rows of these problems, as they were found after these steps. It stands alone. */
  problems?: { names: ProblemName[]; steps: Step[] };
  /** The column whose cell is invalid before any step. It stands alone. */
  invalid?: number;
  /** The column whose cell violates any of its rules. */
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
  const read = valueReader(reading);
  const passes = (value: number | undefined): boolean => {
    if (test.is !== "range") return test.is === "misfit" ? value === undefined : Number.isNaN(value);
    return value !== undefined && value >= test.from && (value < test.to || (test.last && value === test.to));
  };
  for await (const batch of scan(table, { columns: [column], job, task: "Finding the rows" })) {
    const cells = batch.columns[0]!;
    for (let row = 0; row < batch.rowCount; row++) {
      if (!cells.hasValue(row)) continue;
      if (test.is === "text" ? listedText(cells.text(row)) === test.text : passes(read(cells, row)))
        found.add(batch.firstRow + row);
    }
  }
  return found;
}

/** `grouping` and `cellRows` are what the focus's `group` and `cell` need from the file. */
export function focusedRows(
  { patterns, rowPatterns }: PatternIndex,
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
