import { columnMask } from "../gaps/patterns.ts";
import { splitPatterns } from "../table/reindex.ts";
import type { AnyTable } from "../table/table.ts";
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
