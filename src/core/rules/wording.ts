import { describeCondition } from "../filter/wording.ts";
import { listed } from "../wording.ts";
import { type Rule, ruleKindOf } from "./registry.ts";

const whereClause = ({ where = [] }: Rule): string =>
  where.length > 0 ? ` where ${where.map(describeCondition).join(" and ")}` : "";

function subjectOf(rule: Rule): string {
  const kind = ruleKindOf(rule);
  const columns = kind.columnsOf(rule);
  if (!columns) return "each row";
  return kind.marksAll && columns.length > 1 ? `the combination of ${listed(columns)}` : columns[0]!;
}

/** Such as "qty is at least 0". */
export const describeRule = (rule: Rule): string =>
  `${subjectOf(rule)} is ${ruleKindOf(rule).expects(rule)}${whereClause(rule)}`;

export const ruleName = (rule: Rule): string => rule.name || describeRule(rule);

/** Where the column is named already: "at least 0". */
export function describeInColumn(rule: Rule): string {
  const kind = ruleKindOf(rule);
  const isShared = kind.marksAll && kind.columnsOf(rule)?.length !== 1;
  return isShared ? describeRule(rule) : kind.expects(rule) + whereClause(rule);
}

/** For the supplier of a cell that breaks it: "must be at least 0". */
export function ruleMessage(rule: Rule): string {
  const kind = ruleKindOf(rule);
  const example = kind.example?.(rule);
  return `must be ${kind.expects(rule)}${whereClause(rule)}${example ? `, such as ${example}` : ""}`;
}
