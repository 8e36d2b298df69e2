import { columnFinder } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { allRules, declaredRules } from "../../core/rules/column-limits.ts";
import { type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import type { RuleFault, RuleResult } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import { type AnyTable, columnNames } from "../../core/table/table.ts";
import { shortened } from "../../core/wording.ts";
import type { QueryContext } from "../context.ts";
import { ruleResults } from "../rules/results.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { profilesOf } from "./profiles.ts";

const MOST_EXAMPLES = 5;
const ROWS_FOR_EXAMPLES = 2000;

/** How one column's present values meet its rules, in the file as it is. */
export interface ColumnCompliance {
  rules: Rule[];
  /** Some rule has checked a value. */
  isJudged: boolean;
  /** The rows that violate any of its rules, or null for none. */
  rows: RowSet | null;
  faults: (RuleFault & { rule: Rule })[];
}

/** The columns whose compliance a rule is about. Gaps count under completeness, and a repeated row is no column's fault. */
function subjectsOf(rule: Rule): string[] {
  const kind = ruleKindOf(rule);
  const columns = kind.checksMissing ? [] : (kind.columnsOf(rule) ?? []);
  return kind.marksAll ? columns : columns.slice(0, 1);
}

/** Each column's rules: the recipe's, its limits, and the type that a portal declares. */
function rulesByColumn({ table, declared }: BoundTable, recipe: Recipe): Rule[][] {
  const names = columnNames(table);
  const find = columnFinder(names);
  const rulesOf = names.map((): Rule[] => []);
  for (const rule of [...allRules(recipe), ...declaredRules(recipe, names, declared)])
    for (const name of subjectsOf(rule)) rulesOf[find(name) ?? -1]?.push(rule);
  return rulesOf;
}

export async function complianceOf(
  context: QueryContext,
  bound: BoundTable,
  recipe: Recipe,
): Promise<ColumnCompliance[]> {
  const table = requireRows(bound.table, "A scorecard");
  const rulesOf = rulesByColumn(bound, recipe);
  const filled = [...rulesOf.keys()].filter(
    (at) => rulesOf[at]!.length > 0 && bound.description.columns[at]!.completeness,
  );
  const profiles = await profilesOf(context, bound, filled);
  // The profile has already shown whether every value fits the column's type.
  const isMet = (rule: Rule, column: number): boolean => {
    const { misfits, reading } = profiles.get(column)!;
    return rule.check === "type" && !rule.spelling && !rule.where && rule.type === reading.type && misfits === 0;
  };
  const due = [...new Set(filled.flatMap((column) => rulesOf[column]!.filter((rule) => !isMet(rule, column))))];
  const found = await ruleResults(context, { bound, table, tableKey: String(bound.id) }, due);
  const results = new Map<Rule, RuleResult>(due.map((rule, at) => [rule, found[at]!]));
  return rulesOf.map((rules, column) => {
    const own = rules.flatMap((rule) => (results.has(rule) ? { rule, ...results.get(rule)! } : []));
    const violating = own.flatMap(({ rows }) => rows ?? []);
    return {
      rules,
      isJudged: profiles.has(column) && (own.length < rules.length || own.some(({ checked }) => checked > 0)),
      rows: violating.length > 0 ? violating.reduce((all, rows) => all.or(rows)) : null,
      faults: own.flatMap(({ rule, fault }) => (fault ? { rule, ...fault } : [])),
    };
  });
}

/** The first few different values of a column in these rows. */
export async function examplesIn(table: AnyTable, column: number, rows: RowSet): Promise<string[]> {
  const first: number[] = [];
  rows.forEach((row) => first.length < ROWS_FOR_EXAMPLES && first.push(row));
  const cells = await readRows(requireRows(table, "A scorecard"), first, [column]);
  return [...new Set(cells.map(([cell]) => shortened(cell ?? "", 80)))].slice(0, MOST_EXAMPLES);
}

export const rowsViolating = async (
  context: QueryContext,
  bound: BoundTable,
  recipe: Recipe,
  column: number,
): Promise<RowSet> => (await complianceOf(context, bound, recipe))[column]?.rows ?? new RowSet(bound.file.rowCount);
