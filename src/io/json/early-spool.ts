import type { RecordRange } from "../delimited/read-records.ts";
import type { Spool } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import type { Field } from "./field.ts";
import { Flattener } from "./flatten.ts";
import { NULL } from "./syntax.ts";
import type { TextWindow } from "./window.ts";

/** Rows that outgrow their records by this much are mostly absent cells, and the survey may yet refuse the file. */
const MOST_GROWTH = 2;
const FREE_BYTES = 2 ** 20;

/**
 * Spools records during the survey, under the columns that the first records suggest. A key that comes later adds a
 * column at the end. If the whole file bears those columns out, it need not be read again.
 */
export class EarlySpool {
  readonly cells: CellSpool;
  private readonly flattener: Flattener;
  private readonly columns: Field[] = [];

  constructor(root: Field, likelyColumns: readonly Field[], spool: Spool) {
    this.cells = new CellSpool(spool, "records");
    this.flattener = new Flattener(root, this.cells);
    for (const field of likelyColumns) this.addColumn(field);
  }

  get columnCount(): number {
    return this.columns.length;
  }

  /** Takes the record in token 0, with the fields that it was the first to have. False if the spool is of no use. */
  add(window: TextWindow, newFields: readonly Field[]): boolean {
    for (const field of newFields) {
      const ancestors = [];
      for (let above = field.parent; above; above = above.parent) ancestors.push(above);
      if (field.children || ancestors.some(({ column }) => column >= 0)) continue;
      // Earlier rows would need a null in this column.
      if (ancestors.some(({ kinds }) => kinds & NULL)) return false;
      this.addColumn(field);
    }
    return this.flattener.add(window.tokens) && this.isInProportion(window);
  }

  isInProportion({ position }: TextWindow): boolean {
    return this.cells.byteCount <= FREE_BYTES + MOST_GROWTH * position;
  }

  /** The cells, if these are the columns that they were spooled under. */
  async finish(columns: readonly Field[]): Promise<RecordRange | undefined> {
    const isRight = columns.length === this.columnCount && columns.every((field, at) => field === this.columns[at]);
    return isRight ? this.cells.finish() : undefined;
  }

  private addColumn(field: Field): void {
    field.column = this.columns.push(field) - 1;
  }
}
