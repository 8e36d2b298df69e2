import type { CellSpool } from "../spooled/cell-spool.ts";
import { Utf8Census } from "../text/utf8-census.ts";
import type { Field } from "./field.ts";
import { type JsonKernel, jsonKernel, type Run } from "./kernel.ts";
import type { RecordPlace } from "./records.ts";
import { CELL_TYPE_OF, NULL } from "./syntax.ts";
import type { Pass, TextWindow } from "./window.ts";

/** The kernel is told the fields again once it has missed this many bytes for each, which keeps that cost small. */
const BYTES_PER_FIELD = 128;

/** Where records go as rows. */
export interface RowTarget {
  readonly cells: CellSpool;
  readonly columnCount: number;
}

/** The fast path of a reading: it hands runs of records to the kernel, and takes in what the kernel finds. */
export class RunReader {
  private readonly kernel: JsonKernel | null;
  private readonly id = Symbol();
  private readonly root: Field;
  private readonly isArray: boolean;
  private readonly isUtf8: boolean;
  private readonly census: Utf8Census | undefined;
  /** The stretch of the source that the kernel holds. */
  private textStart = 0;
  private textEnd = 0;
  /** False if that stretch has bytes that are not UTF-8. The kernel then takes only records of ASCII. */
  private trustsText = true;
  private fitsFields = false;
  private columnCount = 0;
  /** Where the kernel last stopped, and the bytes that were read without it since it was told the fields. */
  private stoppedAt = 0;
  private missedBytes = 0;

  /** A survey gives its `census`. The runs are then added to it, and to the counts of the fields. */
  constructor(pass: Pass, { container }: RecordPlace, root: Field, census?: Utf8Census) {
    this.kernel = pass.withoutKernel ? null : jsonKernel();
    this.root = root;
    this.isArray = container !== "sequence";
    this.isUtf8 = pass.text.codec.encoding === "utf-8";
    this.census = census;
  }

  /** Reads the records after the one that ends at the window's place, if the kernel can, and gives their number. */
  read(window: TextWindow, target: RowTarget | undefined): number {
    const { kernel } = this;
    if (!kernel || !this.prepare(kernel, window, target)) return 0;
    const from = window.position - this.textStart;
    const length = this.textEnd - this.textStart;
    const limit = this.trustsText ? length : kernel.asciiEnd(from, length);
    const run = kernel.readRun(from, limit, this.isArray, target !== undefined);
    if (!run) return 0;
    const end = window.at + run.end - from;
    const census = new Utf8Census();
    const asciiEnd = window.at + kernel.asciiEnd(from, run.end) - from;
    if (asciiEnd < end) census.add(window.bytes, asciiEnd, end);
    if (census.invalid > 0) {
      this.trustsText = false;
      return 0;
    }
    if (this.census) {
      this.census.valid += census.valid;
      addCounts(run, kernel.fields);
    }
    if (target) this.addRows(run, kernel.fields, target.cells);
    window.at = end;
    this.stoppedAt = window.position;
    return run.count;
  }

  /** Brings the kernel's fields and text up to date. False if it cannot hold the fields. */
  private prepare(kernel: JsonKernel, window: TextWindow, target: RowTarget | undefined): boolean {
    const { position } = window;
    const isOurs = kernel.user === this.id;
    kernel.user = this.id;
    this.missedBytes += position - this.stoppedAt;
    this.stoppedAt = position;
    // The kernel stops at whatever it has not been told, so its fields may lag behind until that becomes costly.
    if (!isOurs || this.missedBytes > BYTES_PER_FIELD * kernel.fields.length) {
      this.columnCount = target?.columnCount ?? 0;
      this.fitsFields = kernel.setFields(this.root, this.columnCount);
      this.missedBytes = 0;
    }
    const end = Math.min(window.end, window.at + kernel.textCapacity);
    const isRunningOut = this.textEnd - position < kernel.textCapacity / 2 && window.offset + end > this.textEnd;
    if (!isOurs || isRunningOut) {
      kernel.setText(window.bytes.subarray(window.at, end));
      [this.textStart, this.textEnd] = [position, window.offset + end];
      this.trustsText = this.isUtf8;
    }
    return this.fitsFields;
  }

  private addRows({ count, rows, cellKinds, counts }: Run, fields: readonly Field[], cells: CellSpool): void {
    for (let at = 0; at < counts.length; at += 4) {
      const { column } = fields[counts[at]!]!;
      const kinds = counts[at + 3]! & ~NULL;
      if (column < 0 || kinds === 0) continue;
      const type = CELL_TYPE_OF[kinds];
      if (type) cells.declare(column, type, 0, count);
      else {
        for (let row = 0; row < count; row++) {
          const own = CELL_TYPE_OF[cellKinds[row * this.columnCount + column]!];
          if (own) cells.declare(column, own, row, 1);
        }
      }
    }
    cells.rows(rows, count);
  }
}

function addCounts({ counts }: Run, fields: readonly Field[]): void {
  for (let at = 0; at < counts.length; at += 4) {
    const field = fields[counts[at]!]!;
    field.timesSeen += counts[at + 1]!;
    field.objectCount += counts[at + 2]!;
  }
}
