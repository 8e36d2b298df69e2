import type { Warning } from "../errors.ts";
import type { Check, Rule } from "./registry.ts";
import { type RuleCounts, type RuleStatus, statusOf } from "./result.ts";
import { ruleName } from "./wording.ts";

export interface ReportedRule {
  name: string;
  check: Check;
  checked: number;
  broken: number;
  status: RuleStatus;
  /** Why it could not be checked, such as a column that the file lacks. */
  fault?: string;
  /** A guess about the order of dates, on which the counts rest. */
  guess?: string;
}

/** What `lacuna check` prints. */
export interface CheckReport {
  rows: number;
  /** There are rows, and no rule fails. */
  passed: boolean;
  rules: ReportedRule[];
}

export const guessesOf = ({ rules }: CheckReport): Warning[] =>
  Array.from(new Set(rules.flatMap(({ guess }) => guess ?? [])), (message) => ({ code: "date-order", message }));

export function checkReportOf(rows: number, rules: readonly Rule[], results: readonly RuleCounts[]): CheckReport {
  const reported = rules.map((rule, at): ReportedRule => {
    const { checked, broken, fault, guess } = results[at]!;
    const status = statusOf(rule, results[at]!);
    return {
      name: ruleName(rule),
      check: rule.check,
      checked,
      broken,
      status,
      ...(fault && { fault: fault.cause }),
      ...(guess && { guess }),
    };
  });
  return { rows, passed: rows > 0 && reported.every(({ status }) => status !== "fail"), rules: reported };
}
