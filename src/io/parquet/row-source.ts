import { isCancelled } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { Batch, RowSource, ScanRequest, SourceCells, TypedCell } from "../../core/table/table.ts";
import type { SpoolMaker } from "../spool.ts";
import { byStore, cellBatches } from "./batches.ts";
import type { Footer, RowGroup } from "./footer.ts";
import { splitRows } from "./page-store.ts";
import { slotOf } from "./row-page.ts";
import { spoolRows } from "./spooled-rows.ts";
import type { StoredColumn } from "./stored-column.ts";

/**
 * Reads only the columns that are asked for, and for chosen rows only the pages that have them. Where the cache cannot
 * hold a file's pages, a window of scattered rows decodes a page for each cell, so `prepareRows` spools those row groups.
 */
export class ParquetRows implements RowSource {
  readonly widestRow: number;
  readonly columns: readonly StoredColumn[];

  private readonly footer: Footer;
  private readonly makeSpool: SpoolMaker;
  /** The row groups of which a page had to be decoded again for chosen rows. */
  private readonly slowGroups = new Set<RowGroup>();
  private readonly spooled = new Map<RowGroup, RowSource["rows"]>();
  private isPreparing = false;

  constructor(footer: Footer, columns: readonly StoredColumn[], makeSpool: SpoolMaker) {
    this.widestRow = columns.length;
    this.columns = columns;
    this.footer = footer;
    this.makeSpool = makeSpool;
  }

  scan({ columns, job, task }: ScanRequest): AsyncIterable<Batch<SourceCells>> {
    const { rowCount } = this.footer;
    return cellBatches(this.stored(columns), { firstRow: 0, rowCount }, (row) =>
      job.checkpoint({ task, done: row / rowCount }),
    );
  }

  async rows(rows: readonly number[], columns: readonly number[]): Promise<TypedCell[][]> {
    const { groups, rowCount } = this.footer;
    const rising = [...new Set(rows)].filter((row) => row >= 0 && row < rowCount).toSorted((a, b) => a - b);
    const found = new Map(rising.map((row): [number, TypedCell[]] => [row, []]));
    const byGroup = [...splitRows(groups, rising)];
    const unspooled = byGroup.flatMap(([group, own]) => (this.spooled.has(group) ? [] : own));
    await Promise.all([
      ...byGroup.map(async ([group, own]) =>
        (await this.spooled.get(group)?.(own, columns))?.forEach((cells, at) => found.set(own[at]!, cells)),
      ),
      this.decodeRows(unspooled, this.stored(columns), found),
    ]);
    return rows.map((row) => found.get(row) ?? []);
  }

  /** After a failure, such as a full disk, it does nothing more. After a cancel, the next call goes on. */
  async prepareRows(job: Job): Promise<void> {
    if (this.isPreparing) return;
    this.isPreparing = true;
    try {
      for (const group of this.slowGroups)
        if (!this.spooled.has(group))
          this.spooled.set(group, await spoolRows(this.columns, group, this.makeSpool, job));
    } catch (error) {
      this.isPreparing = !isCancelled(error);
      throw error;
    }
    this.isPreparing = false;
  }

  private stored(columns: readonly number[]): StoredColumn[] {
    return columns.map((column) => this.columns[column]!);
  }

  private async decodeRows(rows: number[], columns: StoredColumn[], found: Map<number, TypedCell[]>): Promise<void> {
    for (const [store, places] of byStore(columns)) {
      const leaves = places.map((at) => columns[at]!.leaf);
      await store.visitRows(rows, leaves, (page, held, leafAt, wasDropped) => {
        const at = places[leafAt]!;
        for (const row of held) found.get(row)![at] = columns[at]!.typedCell(page.values, slotOf(page, row));
        if (wasDropped) for (const group of splitRows(this.footer.groups, held).keys()) this.slowGroups.add(group);
      });
    }
  }
}
