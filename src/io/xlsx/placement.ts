import type { ExportPlan } from "../../core/export/plan.ts";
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
  private readonly dropped: number[];

  private constructor({ spooled: { firstColumn } }: Original, plan: ExportPlan) {
    const [all, kept] = [fileColumns(plan.table), new Set(plan.columns)];
    this.dropped = all.filter((column) => !kept.has(column)).map((column) => firstColumn + column);
    this.firstAdded = firstColumn + kept.size;
    this.tableEnd = firstColumn + all.length;
    this.addedCount = plan.added.length;
  }

  static async of(original: Original, plan: ExportPlan, job: Job): Promise<Placement> {
    const placement = new Placement(original, plan);
    const { header, body } = original.layout;
    for await (const { lines, rowCount } of readRecords(header))
      for (let at = 0; at < rowCount; at++) placement.add(lines[at]!, -1);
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

  /** How many of the sheet's columns before this one stay. */
  keptBefore(column: number): number {
    return column - firstWhere(this.dropped.length, (at) => this.dropped[at]! >= column);
  }

  /** The export's column for one of the sheet's. Undefined when it is dropped. */
  columnOf(column: number): number | undefined {
    const place = this.keptBefore(column);
    if (this.keptBefore(column + 1) === place) return undefined;
    return column < this.tableEnd ? place : place + this.addedCount;
  }

  private add(line: number, row: number): void {
    this.lines.push(line);
    this.rows.push(row);
  }
}
