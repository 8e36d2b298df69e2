import { sumOf } from "../gaps/completeness.ts";
import type { Job } from "../job.ts";
import { isSelected, type RowSelection } from "../rows/selection.ts";
import { firstWhere } from "../search.ts";
import { inSlices } from "./slices.ts";

/** The rows of a selection in a sort's order. It counts them by stretches of that order, and builds no list. */
export class SortedSelection {
  private readonly order: Uint32Array;
  private readonly selection: RowSelection;
  /** Where each stretch starts in the order, and how many selected rows come before it. */
  private readonly stretches = [{ start: 0, before: 0 }];

  private constructor(order: Uint32Array, selection: RowSelection) {
    this.order = order;
    this.selection = selection;
  }

  static async of(order: Uint32Array, selection: RowSelection, job: Job): Promise<SortedSelection> {
    const sorted = new SortedSelection(order, selection);
    const isAll = sumOf(selection.counts) === order.length;
    let before = 0;
    await inSlices(job, order.length, (start, end) => {
      before += isAll ? end - start : sorted.countBetween(start, end);
      sorted.stretches.push({ start: end, before });
    });
    return sorted;
  }

  rowsAt(start: number, end: number): number[] {
    const { order, selection, stretches } = this;
    const rows: number[] = [];
    let next = firstWhere(stretches.length, (at) => stretches[at]!.before > start);
    for (; next < stretches.length && stretches[next - 1]!.before < end; next++) {
      let { start: at, before: position } = stretches[next - 1]!;
      for (const last = Math.min(end, stretches[next]!.before); position < last; at++)
        if (isSelected(selection, order[at]!) && position++ >= start) rows.push(order[at]!);
    }
    return rows;
  }

  positionOf(row: number): number | null {
    const at = this.order.indexOf(row);
    if (at < 0 || !isSelected(this.selection, row)) return null;
    const { start, before } = this.stretches.findLast((stretch) => stretch.start <= at)!;
    return before + this.countBetween(start, at);
  }

  private countBetween(start: number, end: number): number {
    let count = 0;
    for (let at = start; at < end; at++) if (isSelected(this.selection, this.order[at]!)) count++;
    return count;
  }
}
