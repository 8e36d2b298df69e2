import { columnMask, hasBit, unusable } from "../gaps/patterns.ts";
import { RowSet } from "../rows/row-set.ts";
import { splitPatterns } from "../table/reindex.ts";
import type { AnyTable, PatternIndex } from "../table/table.ts";
import type { RuleResult } from "./result.ts";

/**
 * The table with the present cells that these results mark as its invalid ones, in place of any earlier ones. Dropped rows
 * keep theirs, which say why they were dropped.
 */
export function withInvalidCells<T extends AnyTable>(input: T, results: readonly RuleResult[]): T {
  const { words, columnCount, invalid: earlier } = input.index.patterns;
  if (!earlier && results.every(({ rows }) => !rows)) return input;
  const cleared = earlier?.map((bits, at) => (input.keptCounts[Math.floor(at / words)]! > 0 ? 0 : bits));
  const patterns = {
    ...input.index.patterns,
    invalid: cleared ?? new Uint32Array(input.index.patterns.missing.length),
  };
  let table: T = { ...input, index: { ...input.index, patterns } };
  for (const { rows, marked } of results) {
    if (!rows) continue;
    const split = splitPatterns(table, rows);
    table = split.table;
    const { missing, notApplicable, invalid } = table.index.patterns;
    const mask = columnMask(columnCount, (column) => marked.includes(column));
    for (const pattern of split.chosen) {
      if (table.keptCounts[pattern] === 0) continue;
      for (let word = 0, at = pattern * words; word < words; word++, at++)
        invalid![at]! |= mask[word]! & ~missing[at]! & ~(notApplicable?.[at] ?? 0);
    }
  }
  return table;
}

export const isInvalid = ({ patterns, rowPatterns }: PatternIndex, row: number, column: number): boolean =>
  hasBit(patterns.invalid ?? null, patterns.words, rowPatterns.of(row), column);

/** Why a cell is invalid, such as "must be at least 0". A dropped row has its reasons from before it was dropped. */
export function invalidReason({ index, violations = [] }: AnyTable, row: number, column: number): string | undefined {
  if (!isInvalid(index, row, column)) return undefined;
  return violations
    .map((found) =>
      found.flatMap(({ rows, marked, message }) => (rows?.has(row) && marked.includes(column) ? message : [])),
    )
    .find((messages) => messages.length > 0)
    ?.join("; ");
}

const lastFound = new WeakMap<PatternIndex, { key: string; rows: RowSet }>();

/** The rows whose cell is invalid. The last answer is kept, since a drag asks again at every move. */
export function invalidRows(index: PatternIndex, column: number, orMissing = false): RowSet {
  const key = `${column} ${orMissing}`;
  if (lastFound.get(index)?.key !== key) {
    const { patterns, rowPatterns } = index;
    const [rows, plane] = [
      new RowSet(rowPatterns.rowCount),
      orMissing ? unusable(patterns) : (patterns.invalid ?? null),
    ];
    for (let row = 0; row < rowPatterns.rowCount; row++)
      if (hasBit(plane, patterns.words, rowPatterns.of(row), column)) rows.add(row);
    lastFound.set(index, { key, rows });
  }
  return lastFound.get(index)!.rows;
}
