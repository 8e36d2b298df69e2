import type { Recipe } from "../../core/recipe/schema.ts";
import { placesOf } from "../../core/rules/check-rules.ts";
import { withInvalidCells } from "../../core/rules/invalid-cells.ts";
import { isError, type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { faultyRule, type RuleResult } from "../../core/rules/result.ts";
import { ruleMessage } from "../../core/rules/wording.ts";
import { type AnyTable, hasRows, type Table } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { indexBytes, KEPT_BYTES } from "../tables/kept-tables.ts";
import { knownResults, type RuledTable, ruleKey, ruleResults } from "./results.ts";

/** A table, and a key that stands for the rules and steps that made it. */
export interface KeyedTable {
  table: AnyTable;
  key: string;
}

export interface MarkedTable extends KeyedTable {
  /** The rules have yet to run, so its invalid cells are not all marked. */
  isStale: boolean;
  /** The places of those rules in the recipe. */
  staleRules?: number[];
}

export interface MarkRequest {
  bound: BoundTable;
  recipe: Pick<Recipe, "rules" | "columns">;
  skipSlowSteps?: boolean | undefined;
  skipFailedSteps?: boolean | undefined;
}

export const errorRules = ({ rules = [] }: MarkRequest["recipe"]): Rule[] => rules.filter(isError);

/** Equal for recipes that make the same cells invalid. */
const rulesKey = (context: QueryContext, recipe: MarkRequest["recipe"]): string =>
  errorRules(recipe)
    .map((rule) => ruleKey(context, rule))
    .join();

/** A rule that cannot be judged is bad input, unless the data lacks its column. */
export function refuseFaulty(rules: readonly Rule[], results: readonly RuleResult[]): void {
  results.forEach(({ fault }, at) => {
    if (fault && fault.code !== "column") throw faultyRule(rules[at]!, fault);
  });
}

/** Whether steps have changed anything that the rule reads. If not, its result on the file still holds. */
function isAffected(table: Table, source: AnyTable, rule: Rule): boolean {
  const places = placesOf(table, rule);
  if (typeof places === "string") return false;
  const read = [...places.columns, ...places.where];
  read.push(...table.conditions.flatMap(({ column, on }) => (read.includes(column) ? on : [])));
  if (table.edits.some(({ column }) => read.includes(column))) return true;
  const hasDropped = table.keptCounts.some((count, pattern) => count < table.index.patterns.counts[pattern]!);
  return (
    (ruleKindOf(rule).readsOtherRows && hasDropped) || JSON.stringify(places) !== JSON.stringify(placesOf(source, rule))
  );
}

/** Splits rules by the table that each has to be judged on: the file's, or this one. */
function workFor(
  bound: BoundTable,
  { table, key }: KeyedTable & { table: Table },
  rules: readonly Rule[],
): [RuledTable, Rule[]][] {
  const affected = rules.filter((rule) => table !== bound.table && isAffected(table, bound.table, rule));
  return [
    [
      { bound, table: bound.table as Table, tableKey: String(bound.id) },
      rules.filter((rule) => !affected.includes(rule)),
    ],
    [{ bound, table, tableKey: key }, affected],
  ];
}

/** The rows that break each rule in a table after steps. The counts of a rule that no step affects include dropped rows. */
export async function violationsIn(
  context: QueryContext,
  bound: BoundTable,
  input: KeyedTable & { table: Table },
  rules: readonly Rule[],
): Promise<RuleResult[]> {
  const found = new Map<Rule, RuleResult>();
  for (const [on, own] of workFor(bound, input, rules))
    (await ruleResults(context, on, own)).forEach((result, at) => found.set(own[at]!, result));
  return rules.map((rule) => found.get(rule)!);
}

interface Marking {
  bound: BoundTable;
  input: KeyedTable & { table: Table };
  rules: Rule[];
  key: string;
}

const marked = memoize({
  key: ({ key }: Marking) => key,
  keep: KEPT_BYTES,
  sizeOf: ({ table }: { table: Table; results: RuleResult[] }) => indexBytes(table),
  async compute(context, { bound, input, rules }) {
    const results = await violationsIn(context, bound, input, rules);
    const found = results.map((result, at) => ({ ...result, message: ruleMessage(rules[at]!) }));
    const violations = [found, ...(input.table.violations ?? [])];
    return { results, table: { ...withInvalidCells(input.table, results), violations } };
  },
});

/** The table with its invalid cells in its pattern index. A summary has them already. */
export async function markInvalid(
  context: QueryContext,
  { bound, recipe, skipSlowSteps, skipFailedSteps }: MarkRequest,
  { table, key: inputKey }: KeyedTable,
): Promise<MarkedTable> {
  const rules = errorRules(recipe);
  if (rules.length === 0 || !hasRows(table)) return { table, key: inputKey, isStale: false };
  const input = { table, key: inputKey };
  const markedBy = (some: Rule[]): Marking => ({
    bound,
    input,
    rules: some,
    key: `${inputKey} ${rulesKey(context, { rules: some })}`,
  });
  let marking = markedBy(rules);
  // Rules that are known keep their marks while a new one runs, so that the score does not jump up and back.
  if (skipSlowSteps && !marked.peek(context, marking)) {
    const known = workFor(bound, input, rules).flatMap(([on, own]) =>
      own.filter((rule) => knownResults(context, on, [rule])[0]),
    );
    marking = markedBy(rules.filter((rule) => known.includes(rule)));
  }
  const found = await marked(context, marking);
  if (!skipFailedSteps) refuseFaulty(marking.rules, found.results);
  const staleRules = recipe.rules!.flatMap((rule, at) => (isError(rule) && !marking.rules.includes(rule) ? at : []));
  return { table: found.table, key: marking.key, isStale: staleRules.length > 0, staleRules };
}
