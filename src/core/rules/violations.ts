import type { Warning } from "../errors.ts";
import { listed, quoted } from "../wording.ts";
import { type Rule, ruleKindOf } from "./registry.ts";
import type { RuleCounts } from "./result.ts";
import { ruleMessage, ruleName } from "./wording.ts";

export const VIOLATION_NAMES = ["row", "key", "column", "value", "rule", "message"];

export type ViolationLine = (string | null)[];

/** The lines of the rules that could not run, which come first. */
export const faultLines = (rules: readonly Rule[], results: readonly Pick<RuleCounts, "fault">[]): ViolationLine[] =>
  rules.flatMap((rule, at) => {
    const { fault } = results[at]!;
    const column = ruleKindOf(rule).columnsOf(rule)?.join(", ");
    return fault ? [[null, null, column ?? null, null, ruleName(rule), fault.cause]] : [];
  });

/** A rule on the whole row has no cell to point at. */
export const shownColumns = <Column>(rule: Rule, marked: readonly Column[]): readonly Column[] =>
  ruleKindOf(rule).columnsOf(rule) ? marked : [];

const joined = (texts: readonly string[]): string | null => texts.join(", ") || null;

/** Makes the lines of one rule, from the names of its shown columns. `row` counts from 0. */
export function violationWriter(
  rule: Rule,
  names: readonly string[],
): (row: number, key: readonly string[], values: readonly string[]) => ViolationLine {
  const [column, name, message] = [joined(names), ruleName(rule), ruleMessage(rule)];
  return (row, key, values) => [String(row + 1), joined(key), column, joined(values), name, message];
}

/** The recipe's key, without the columns that `find` does not know. */
export function keyColumns<Column>(
  names: readonly string[],
  find: (name: string) => Column | undefined,
): { key: Column[]; warnings: Warning[] } {
  const lacking = names.filter((name) => find(name) === undefined);
  const message = `The recipe's key names ${listed(lacking.map(quoted))}, which the file lacks.`;
  return {
    key: names.flatMap((name) => find(name) ?? []),
    warnings: lacking.length > 0 ? [{ code: "key-absent", message }] : [],
  };
}
