import type { Job } from "../../core/job.ts";
import type { Batch, Cell, RowSource, SourceCells, Span, TypedCell } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { ByteArrays } from "./byte-arrays.ts";
import type { Values } from "./encodings.ts";
import type { PageStore, RowPage } from "./page-store.ts";
import type { StoredColumn } from "./stored-column.ts";

/** A pass gives way between batches, so they are about as large as those of delimited text. */
const [BATCH_CELLS, MOST_BATCH_ROWS] = [2 ** 15, 2 ** 13];
const NO_BYTES = new Uint8Array(0);

/** One column of a batch: a stretch of one page. */
export class PageCells implements SourceCells {
  readonly column: StoredColumn;
  /** For each row of the batch. */
  slots: Int32Array = new Int32Array(0);
  values: Values = [];
  isIndexed = false;
  /** The row after the page's last. */
  pageEnd = 0;

  private page: RowPage | undefined;
  private textBytes: ByteArrays | undefined;
  /** Those of a dictionary are made once for all its rows. */
  private texts: (string | undefined)[] | undefined;

  constructor(column: StoredColumn) {
    this.column = column;
  }

  turnTo(page: RowPage): void {
    if (page.values !== this.values) this.textBytes = this.texts = undefined;
    this.page = page;
    this.values = page.values;
    this.isIndexed = page.isIndexed;
    this.pageEnd = page.firstRow + page.slots.length;
  }

  show(firstRow: number, end: number): void {
    this.slots = this.page!.slots.subarray(firstRow - this.page!.firstRow, end - this.page!.firstRow);
  }

  cell(row: number): Cell {
    const { values, column } = this;
    const slot = this.slots[row]!;
    if (slot < 0) return null;
    if (!this.isIndexed) return column.text(values, slot);
    return ((this.texts ??= Array.from<undefined>({ length: values.length }))[slot] ??= column.text(values, slot));
  }

  typeOf(row: number): CellType | undefined {
    const slot = this.slots[row]!;
    return slot < 0 ? undefined : this.column.typeOf(this.values, slot);
  }

  locate(row: number, span: Span): void {
    const slot = this.slots[row]!;
    if (slot < 0) {
      span.bytes = NO_BYTES;
      span.start = span.end = 0;
      return;
    }
    const { bytes, starts, gap } = (this.textBytes ??= this.column.textBytes(this.values));
    span.bytes = bytes;
    span.start = starts[slot]!;
    span.end = starts[slot + 1]! - gap;
  }
}

/** The places of these columns, by the store that has them. */
function byStore(columns: readonly StoredColumn[]): Map<PageStore, number[]> {
  const places = new Map<PageStore, number[]>();
  columns.forEach(({ store }, at) => places.get(store)?.push(at) ?? places.set(store, [at]));
  return places;
}

/** All rows of these columns. `pause` is awaited after each page is decoded, and after each batch. */
export async function* pageBatches(
  columns: readonly StoredColumn[],
  rowCount: number,
  batchRows: number,
  pause: (rowsDone: number) => ReturnType<Job["checkpoint"]>,
): AsyncGenerator<Batch<PageCells>> {
  const cells = columns.map((column) => new PageCells(column));
  const pages: AsyncGenerator<RowPage, void>[] = [];
  for (const [store, places] of byStore(columns))
    store.pagesOf(places.map((at) => columns[at]!.leaf)).forEach((own, at) => (pages[places[at]!] = own));
  for (let firstRow = 0; firstRow < rowCount;) {
    let end = Math.min(rowCount, firstRow + batchRows);
    for (const [at, each] of cells.entries()) {
      if (each.pageEnd === firstRow) {
        each.turnTo((await pages[at]!.next()).value!);
        await pause(firstRow);
      }
      end = Math.min(end, each.pageEnd);
    }
    for (const each of cells) each.show(firstRow, end);
    yield { firstRow, rowCount: end - firstRow, columns: cells };
    await pause((firstRow = end));
  }
}

async function chosenRows(
  rows: readonly number[],
  columns: readonly StoredColumn[],
): Promise<Map<number, TypedCell[]>> {
  const found = new Map(rows.toSorted((a, b) => a - b).map((row): [number, TypedCell[]] => [row, []]));
  for (const [store, places] of byStore(columns)) {
    const leaves = places.map((at) => columns[at]!.leaf);
    await store.visitRows([...found.keys()], leaves, ({ firstRow, slots, values }, held, leafAt) => {
      const at = places[leafAt]!;
      for (const row of held) found.get(row)![at] = columns[at]!.typedCell(values, slots[row - firstRow]!);
    });
  }
  return found;
}

/** Reads only the columns that are asked for, and for chosen rows only the pages that have them. */
export function parquetSource(all: readonly StoredColumn[], rowCount: number): RowSource {
  const chosen = (columns: readonly number[]): StoredColumn[] => columns.map((column) => all[column]!);
  return {
    widestRow: all.length,
    async rows(rows, columns) {
      const found = await chosenRows(
        rows.filter((row) => row >= 0 && row < rowCount),
        chosen(columns),
      );
      return rows.map((row) => found.get(row) ?? []);
    },
    scan: ({ columns, job, task }) =>
      pageBatches(
        chosen(columns),
        rowCount,
        Math.min(MOST_BATCH_ROWS, Math.ceil(BATCH_CELLS / columns.length)),
        (rows) => job.checkpoint({ task, done: rows / rowCount }),
      ),
  };
}
