import { LIMIT_KEYS, type LimitRule, limitRules } from "../rules/column-limits.ts";
import type { Rule } from "../rules/registry.ts";
import { withColumnSettings } from "./edit-columns.ts";
import type { ColumnSettings, Recipe } from "./schema.ts";

export const isSameRule = (a: Rule | undefined, b: Rule | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** A type also says how a column is read, so it stays with the column when a rule takes over its check. */
function withoutLimit(recipe: Recipe, { check, column }: LimitRule, next: Rule | undefined): Recipe {
  const cleared = Object.fromEntries(LIMIT_KEYS[check].map((key) => [key, undefined]));
  const change: Omit<ColumnSettings, "name"> =
    check === "type" && next?.check === "type" && next.column === column
      ? { type: next.type, spelling: next.spelling, ...(next.type !== "date" && { dateFormat: undefined }) }
      : cleared;
  return withColumnSettings(recipe, [column], new Map([[0, change]]));
}

/**
 * Replaces one of a recipe's rules or column limits with `next`, or without that deletes it. An edited limit becomes an
 * ordinary rule. If the recipe has no `old`, `next` is added.
 */
export function withRule(recipe: Recipe, old: Rule | undefined, next: Rule | undefined): Recipe {
  const own = recipe.rules ?? [];
  const position = own.findIndex((rule) => isSameRule(rule, old));
  const limit = position < 0 && recipe.columns?.flatMap(limitRules).find((rule) => isSameRule(rule, old));
  if (limit && isSameRule(limit, next)) return recipe;
  const { rules: _, ...rest } = limit ? withoutLimit(recipe, limit, next) : recipe;
  const rules = own.toSpliced(position < 0 ? own.length : position, 1, ...(next ? [next] : []));
  return rules.length > 0 ? { ...rest, rules } : rest;
}
