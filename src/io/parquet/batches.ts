import type { Batch, SourceCells } from "../../core/table/table.ts";
import { PageCells } from "./page-cells.ts";
import type { PageStore, RowStretch } from "./page-store.ts";
import type { RowPage } from "./row-page.ts";
import type { StoredColumn } from "./stored-column.ts";

/** A pass gives way between batches, so they are about as large as those of delimited text. */
const [BATCH_CELLS, MOST_BATCH_ROWS] = [2 ** 15, 2 ** 13];

/** Awaited after each page and after each batch. */
type Pause = (nextRow: number) => Promise<void>;

/** The places of these columns, by the store that has them. */
export function byStore(columns: readonly StoredColumn[]): Map<PageStore, number[]> {
  const places = new Map<PageStore, number[]>();
  columns.forEach(({ store }, at) => places.get(store)?.push(at) ?? places.set(store, [at]));
  return places;
}

/** Cuts a stretch of rows wherever a column turns its page, and gives each column's page. */
export async function* pageBatches(
  columns: readonly StoredColumn[],
  stretch: RowStretch,
  batchRows: number,
  pause: Pause,
): AsyncGenerator<Batch<RowPage>> {
  const readers: AsyncGenerator<RowPage, void>[] = [];
  for (const [store, places] of byStore(columns)) {
    const leaves = places.map((at) => columns[at]!.leaf);
    store.pagesOf(leaves, stretch).forEach((reader, at) => (readers[places[at]!] = reader));
  }
  const pages: RowPage[] = [];
  const lastEnd = stretch.firstRow + stretch.rowCount;
  for (let { firstRow } = stretch; firstRow < lastEnd;) {
    let end = Math.min(lastEnd, firstRow + batchRows);
    for (let at = 0; at < columns.length; at++) {
      if ((pages[at]?.end ?? firstRow) === firstRow) {
        pages[at] = (await readers[at]!.next()).value!;
        await pause(firstRow);
      }
      end = Math.min(end, pages[at]!.end);
    }
    yield { firstRow, rowCount: end - firstRow, columns: pages };
    firstRow = end;
    await pause(firstRow);
  }
}

export async function* cellBatches(
  columns: readonly StoredColumn[],
  stretch: RowStretch,
  pause: Pause,
): AsyncGenerator<Batch<SourceCells>> {
  const cells = columns.map((column) => new PageCells(column));
  const batchRows = Math.min(MOST_BATCH_ROWS, Math.ceil(BATCH_CELLS / columns.length));
  for await (const { firstRow, rowCount, columns: pages } of pageBatches(columns, stretch, batchRows, pause)) {
    cells.forEach((each, at) => each.show(pages[at]!, firstRow, rowCount));
    yield { firstRow, rowCount, columns: cells };
  }
}
