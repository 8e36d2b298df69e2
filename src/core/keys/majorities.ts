import type { ColumnCells } from "../table/scan.ts";
import { KeyIds } from "./key-ids.ts";
import { RowKey } from "./row-key.ts";

/**
 * Finds the value that more than half of each group has, in two reads and with no count for each value (the vote of
 * Boyer and Moore). Call `vote` for every row, and then `count` for the same rows.
 */
export class Majorities {
  private readonly key = new RowKey();
  private readonly groups = new KeyIds();
  private readonly values = new KeyIds();
  private readonly candidates: number[] = [];
  private readonly leads: number[] = [];
  /** The rows that have the candidate, less those that do not. */
  private readonly margins: number[] = [];
  private readonly disputed = new Set<number>();
  /** False while every group has one value only. */
  isDisputed = false;

  vote(value: ColumnCells, by: readonly ColumnCells[], row: number): void {
    const [group, own] = [this.groupOf(by, row), this.valueOf(value, row)];
    if (group === this.leads.length) this.margins.push(0);
    if (!this.leads[group]) [this.candidates[group], this.leads[group]] = [own, 1];
    else if (this.candidates[group] === own) this.leads[group]++;
    else {
      [this.leads[group], this.isDisputed] = [this.leads[group] - 1, true];
      this.disputed.add(group);
    }
  }

  isUnanimous(group: number): boolean {
    return !this.disputed.has(group);
  }

  count(value: ColumnCells, by: readonly ColumnCells[], row: number): void {
    const group = this.groupOf(by, row);
    this.margins[group]! += this.candidates[group] === this.valueOf(value, row) ? 1 : -1;
  }

  /** Whether a row has the majority value. Undefined when no value has a majority in this row's group. */
  agrees(value: ColumnCells, by: readonly ColumnCells[], row: number): boolean | undefined {
    const group = this.groupOf(by, row);
    return this.margins[group]! > 0 ? this.candidates[group] === this.valueOf(value, row) : undefined;
  }

  groupOf(by: readonly ColumnCells[], row: number): number {
    this.key.read(by, row);
    return this.groups.idOf(this.key);
  }

  private valueOf(value: ColumnCells, row: number): number {
    this.key.read([value], row);
    return this.values.idOf(this.key);
  }
}
