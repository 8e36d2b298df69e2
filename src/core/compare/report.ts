import type { Comparison, Finding, KeyedRows } from "./types.ts";

/** A comparison as `lacuna compare` prints it. */
export interface ComparisonReport extends Omit<Comparison, "findings"> {
  findings: Pick<Finding, "kind" | "column" | "message">[];
  /** Without a key, these three are null. */
  key: string[] | null;
  keys: KeyedRows["counts"] | null;
  changedColumns: KeyedRows["columns"] | null;
}

/** The columns in which some row changed, the most changed first. */
export const changedColumnsOf = ({ columns }: KeyedRows): KeyedRows["columns"] =>
  columns.filter(({ changed }) => changed > 0).toSorted((a, b) => b.changed - a.changed);

export const comparisonReport = (comparison: Comparison, keyed: KeyedRows | null): ComparisonReport => ({
  ...comparison,
  findings: comparison.findings.map(({ kind, column, message }) => ({ kind, column, message })),
  key: keyed && keyed.key,
  keys: keyed && keyed.counts,
  changedColumns: keyed && changedColumnsOf(keyed),
});
