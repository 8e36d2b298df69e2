import { LacunaError } from "../errors.ts";
import type { RowSet } from "../rows/row-set.ts";
import { isUnder } from "../score/row-scores.ts";
import { quoted } from "../wording.ts";
import { isError, type Rule } from "./registry.ts";
import { ruleName } from "./wording.ts";

/** Why a rule could not be judged. A `column` that the file lacks is a fault of the data, and any other one of the input. */
export interface RuleFault {
  code: "column" | "bad-rule" | "slow-pattern";
  cause: string;
}

export const lackingColumn = (name: string): RuleFault => ({
  code: "column",
  cause: `The file has no column ${quoted(name)}.`,
});
export const droppedColumn = (name: string): RuleFault => ({
  code: "column",
  cause: `The steps drop the column ${quoted(name)}.`,
});

export const faultyRule = (rule: Rule, { code, cause }: RuleFault): LacunaError =>
  new LacunaError(code, `The rule ${quoted(ruleName(rule))} cannot be checked. ${cause}`);

export interface RuleCounts {
  checked: number;
  broken: number;
  fault?: RuleFault | undefined;
  /** A guess about the order of dates, on which the counts rest. */
  guess?: string | undefined;
}

export interface RuleResult extends RuleCounts {
  /** The rows that break it, or null for none. */
  rows: RowSet | null;
  /** The columns that it marks in those rows. */
  marked: number[];
}

/** What some rules found in one table. */
export type Violations = readonly (RuleResult & { message: string })[];

export const rowsBreakingAny = (results: readonly RuleResult[]): RowSet | null =>
  results.reduce<RowSet | null>((all, { rows }) => (all && rows ? all.or(rows) : (all ?? rows)), null);

export type RuleStatus = "pass" | "warn" | "fail";

export function statusOf(rule: Rule, { checked, broken, fault }: RuleCounts): RuleStatus {
  const { tolerance = 0 } = rule;
  const isWithin = broken === 0 || (tolerance > 0 && !isUnder(tolerance * checked, broken));
  return !fault && isWithin ? "pass" : isError(rule) ? "fail" : "warn";
}
