import type { PatternTable } from "../gaps/patterns.ts";
import type { CellType } from "../values/cell-type.ts";
import { editedCell, editedType, editsByColumn, mayWrite } from "./edits.ts";
import { ABSENT_CELLS, SpanSpeller } from "./spans.ts";
import {
  type Batch,
  type Cell,
  type ColumnEdit,
  fileColumns,
  type ScanRequest,
  type SourceCells,
  sourceColumn,
  type Span,
  type Table,
  type TypedCell,
} from "./table.ts";

const DROPPED = -1;

/** Where the current batch starts, and where each of its rows' patterns starts in a plane, or `DROPPED`. */
interface BatchRows {
  firstRow: number;
  patternStarts: Int32Array;
}

/** One column of a batch, as the steps have left it. `row` counts from the start of the batch. */
export class ColumnCells implements SourceCells {
  readonly column: number;
  saved = ABSENT_CELLS;
  private readonly edits: readonly ColumnEdit[];
  private readonly patterns: PatternTable;
  private readonly rows: BatchRows;
  private readonly speller = new SpanSpeller();

  constructor(column: number, edits: readonly ColumnEdit[], patterns: PatternTable, rows: BatchRows) {
    this.column = column;
    this.edits = edits;
    this.patterns = patterns;
    this.rows = rows;
  }

  /** True when the row remains and holds a value here: the cell is neither missing nor not applicable. */
  hasValue(row: number): boolean {
    const start = this.rows.patternStarts[row]!;
    if (start === DROPPED) return false;
    const { missing, notApplicable } = this.patterns;
    const word = start + (this.column >>> 5);
    const lacking = notApplicable === null ? missing[word]! : missing[word]! | notApplicable[word]!;
    return ((lacking >>> (this.column & 31)) & 1) === 0;
  }

  /** Lists the rows that have a value, and gives their number. It has no branch on the gaps, which would be mispredicted. */
  listValues(rowCount: number, rows: Int32Array): number {
    const { patternStarts } = this.rows;
    const { missing, notApplicable } = this.patterns;
    const [word, bit] = [this.column >>> 5, this.column & 31];
    let count = 0;
    for (let row = 0; row < rowCount; row++) {
      const start = patternStarts[row]!;
      if (start === DROPPED) continue;
      rows[count] = row;
      count += (~(missing[start + word]! | (notApplicable === null ? 0 : notApplicable[start + word]!)) >>> bit) & 1;
    }
    return count;
  }

  /** The cells as the file holds them, unless a step has written any. */
  get untouched(): SourceCells | undefined {
    return this.edits.length === 0 ? this.saved : undefined;
  }

  cell(row: number): Cell {
    const cell = this.saved.cell(row);
    if (!this.isEdited(row)) return cell;
    const edited = editedCell(this.edits, this.rows.firstRow + row, cell, this.saved.typeOf(row));
    return edited === undefined ? cell : edited;
  }

  /** The cell of a row that has a value. */
  text(row: number): string {
    return this.cell(row)!;
  }

  typeOf(row: number): CellType | undefined {
    const type = this.saved.typeOf(row);
    return !this.isEdited(row) ? type : editedType(this.edits, this.rows.firstRow + row, this.saved.cell(row), type);
  }

  /** An untouched column is read in place. */
  locate(row: number, span: Span): void {
    if (this.edits.length === 0) return this.saved.locate(row, span);
    if (!this.isEdited(row)) {
      this.saved.locate(row, span);
      if (SpanSpeller.isPlain(span)) return;
    }
    this.speller.spell(this.text(row), span);
  }

  private isEdited(row: number): boolean {
    return this.edits.length > 0 && mayWrite(this.edits, this.rows.firstRow + row);
  }
}

export interface TableBatch extends Batch<ColumnCells> {
  /** False for a row that a step has dropped. */
  keeps(row: number): boolean;
  /** With `withExtras`: the cells that long rows have past the file's last column. */
  readonly extras: readonly SourceCells[];
}

export const extraCellCount = (table: Table): number => Math.max(0, table.source.widestRow - fileColumns(table).length);

/** The file's columns to read for these, each once, and the place of each among them. One that the file lacks has -1. */
export function savedColumns(table: Table, columns: readonly number[]): { read: number[]; places: number[] } {
  const sources = columns.map((column) => sourceColumn(table, column));
  const read = [...new Set(sources)].filter((column) => column !== undefined);
  const placeOf = new Map<number | undefined, number>(read.map((column, at) => [column, at]));
  return { read, places: sources.map((column) => placeOf.get(column) ?? -1) };
}

/** Reads some columns from the first row to the last, in one pass however many steps the table has been through. */
export async function* scan(
  table: Table,
  { columns: wanted, withExtras, ...request }: ScanRequest & { withExtras?: boolean },
): AsyncGenerator<TableBatch> {
  const { index, keptCounts } = table;
  const editsOf = editsByColumn(table.edits);
  const rows: BatchRows = { firstRow: 0, patternStarts: new Int32Array(0) };
  const columns = wanted.map((column) => new ColumnCells(column, editsOf(column), index.patterns, rows));
  const { read, places } = savedColumns(table, wanted);
  const extraCount = withExtras ? extraCellCount(table) : 0;
  const extras = Array.from({ length: extraCount }, (_, at) => table.source.widestRow - extraCount + at);
  const keeps = (row: number): boolean => rows.patternStarts[row] !== DROPPED;
  const load = ({ firstRow, rowCount }: Batch<unknown>): void => {
    if (rows.patternStarts.length < rowCount) rows.patternStarts = new Int32Array(rowCount);
    rows.firstRow = firstRow;
    for (let row = 0; row < rowCount; row++) {
      const pattern = index.rowPatterns.of(firstRow + row);
      rows.patternStarts[row] = keptCounts[pattern] === 0 ? DROPPED : pattern * index.patterns.words;
    }
  };
  for await (const batch of table.source.scan({ ...request, columns: [...read, ...extras] })) {
    load(batch);
    columns.forEach((cells, at) => (cells.saved = batch.columns[places[at]!] ?? ABSENT_CELLS));
    const { firstRow, rowCount } = batch;
    yield { firstRow, rowCount, columns, keeps, extras: batch.columns.slice(read.length) };
  }
}

/** Visits each remaining row. `at` is its place in `columns`, and `row` its place in the table. */
export async function forEachRow(
  table: Table,
  request: Parameters<typeof scan>[1],
  visit: (columns: readonly ColumnCells[], at: number, row: number, batch: TableBatch) => void,
): Promise<void> {
  for await (const batch of scan(table, request))
    for (let at = 0; at < batch.rowCount; at++)
      if (batch.keeps(at)) visit(batch.columns, at, batch.firstRow + at, batch);
}

/** The cells of these rows and columns before any step. A part has the cell that it was split from. */
export async function readSavedRows(
  table: Table,
  rows: readonly number[],
  columns: readonly number[],
): Promise<TypedCell[][]> {
  const { read, places } = savedColumns(table, columns);
  const saved = await table.source.rows(rows, read);
  return saved.map((cells) => places.map((place) => cells[place] ?? { cell: undefined, type: undefined }));
}

/** The cells of these rows and columns as the steps have left them, both in the order given. */
export async function readRows(table: Table, rows: readonly number[], columns: readonly number[]): Promise<Cell[][]> {
  const editsOf = editsByColumn(table.edits);
  return (await readSavedRows(table, rows, columns)).map((cells, place) =>
    cells.map(({ cell, type }, at) => {
      const edited = editedCell(editsOf(columns[at]!), rows[place]!, cell, type);
      return edited === undefined ? cell : edited;
    }),
  );
}
