import type { Original } from "./original.ts";
import type { Placement } from "./placement.ts";
import { columnLetters, columnOf, rowOf } from "./references.ts";
import type { StoredRow } from "./stored-rows.ts";

interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/**
 * The merged ranges in the header, which a copy keeps, and the count of those among the rows. Those are split: a
 * merged range would hide a filled cell, or join rows that were apart.
 */
export function sortMerges({ spooled, layout: { header, body } }: Original): { inHeader: Merge[]; inRows: number } {
  const merges = spooled.merges
    .map((range): Merge => {
      const [first = "", last = first] = range.split(":");
      return { top: rowOf(first), bottom: rowOf(last), left: columnOf(first), right: columnOf(last) };
    })
    .filter(
      ({ top, bottom, left, right }) => left >= 0 && bottom >= header.from.line && (top < bottom || left < right),
    );
  // A table without rows has no line at which they start.
  const firstRowLine = body.from.line || Infinity;
  const inHeader = merges.filter(({ top, bottom }) => top >= header.from.line && bottom < firstRowLine);
  return { inHeader, inRows: merges.length - inHeader.length };
}

/** Moves a label over several columns to the first of them that stays. */
export function keepLabels({ line, cells }: StoredRow, merges: readonly Merge[], placement: Placement): void {
  for (const { top, left, right } of merges) {
    const label = top === line && cells.get(left);
    if (!label) continue;
    let column = left;
    while (column < right && placement.keptBefore(column) === placement.keptBefore(column + 1)) column++;
    if (cells.get(column)?.value === undefined) cells.set(column, label);
  }
}

export function mergesXml(merges: readonly Merge[], placement: Placement): string {
  const ranges = merges.flatMap(({ top, bottom, left, right }) => {
    const [start, end] = [
      placement.keptBefore(left),
      placement.keptBefore(Math.min(right + 1, placement.tableEnd)) - 1,
    ];
    const [first, last] = [placement.linesThrough(top), placement.linesThrough(bottom)];
    if (end < start || (start === end && first === last)) return [];
    return `<mergeCell ref="${columnLetters(start)}${first}:${columnLetters(end)}${last}"/>`;
  });
  return ranges.length > 0 ? `<mergeCells count="${ranges.length}">${ranges.join("")}</mergeCells>` : "";
}
