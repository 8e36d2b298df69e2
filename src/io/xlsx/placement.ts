import { type ExportPlan, headerNames, sourcesOf } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { firstWhere } from "../../core/search.ts";
import { fileColumns } from "../../core/table/table.ts";
import { readRecords } from "../delimited/read-records.ts";
import { readRows, shareRead } from "../delimited/rows.ts";
import type { Original } from "./original.ts";

/** Where a sheet's rows and columns go in an export. A line is the number of a sheet's row, from 1. */
export class Placement {
  /** The source's line for each line of the export, the header's first. */
  readonly lines: number[] = [];
  /** The table's row for each of those, or -1 in the header. */
  readonly rows: number[] = [];
  headerLines = 0;
  /** The export's column for the first of those that the plan adds. */
  readonly firstAdded: number;
  /** The sheet's column after the table's last. */
  readonly tableEnd: number;
  private readonly addedCount: number;
  /** The names to write into the first line, by the table's columns. */
  readonly names: ReadonlyMap<number, string> | undefined;
  /** The last of the source's lines that those names stand for, when they take the place of several. */
  joinedThrough = 0;
  private readonly firstColumn: number;
  /** The sheet's column behind each of the plan's. */
  private readonly sources: number[];

  private constructor({ spooled: { firstColumn }, layout }: Original, plan: ExportPlan) {
    this.names = headerNames(plan, layout.nameRows);
    this.firstColumn = firstColumn;
    this.sources = sourcesOf(plan).map((column) => firstColumn + column);
    this.firstAdded = firstColumn + plan.columns.length;
    this.tableEnd = firstColumn + fileColumns(plan.table).length;
    this.addedCount = plan.added.length;
  }

  static async of(original: Original, plan: ExportPlan, job: Job): Promise<Placement> {
    const placement = new Placement(original, plan);
    const { header, nameRows, body } = original.layout;
    for await (const { lines, rowCount } of readRecords(header))
      for (let at = 0; at < rowCount; at++) placement.add(lines[at]!, -1);
    if (placement.names && nameRows === 0) placement.add(0, -1);
    if (placement.names && nameRows > 1) {
      placement.joinedThrough = placement.lines.splice(1, nameRows - 1).at(-1)!;
      placement.rows.splice(1, nameRows - 1);
    }
    placement.headerLines = placement.lines.length;
    for await (const records of readRows(body)) {
      const { lines, rowCount, firstRow } = records;
      for (let at = 0; at < rowCount; at++) if (plan.includes(firstRow + at)) placement.add(lines[at]!, firstRow + at);
      await job.checkpoint({ task: "Finding the rows", done: shareRead(records, body) });
    }
    return placement;
  }

  /** How many of the export's lines come from this line or above. */
  linesThrough(line: number): number {
    return firstWhere(this.lines.length, (at) => this.lines[at]! > line);
  }

  /** The table's row on a line of the source. Undefined unless it is exported. */
  rowAt(line: number): number | undefined {
    const at = this.linesThrough(line) - 1;
    return at >= this.headerLines && this.lines[at] === line ? this.rows[at] : undefined;
  }

  /** How many of the export's columns come from the sheet's columns before this one. */
  keptBefore(column: number): number {
    const { sources, firstColumn, tableEnd } = this;
    const inTable = firstWhere(sources.length, (at) => sources[at]! >= column);
    return Math.min(column, firstColumn) + inTable + Math.max(0, column - tableEnd);
  }

  /** The export's columns for one of the sheet's: none when it is dropped, and several when it is split. */
  columnsOf(column: number): [start: number, end: number] {
    const shift = column < this.tableEnd ? 0 : this.addedCount;
    return [this.keptBefore(column) + shift, this.keptBefore(column + 1) + shift];
  }

  private add(line: number, row: number): void {
    this.lines.push(line);
    this.rows.push(row);
  }
}
