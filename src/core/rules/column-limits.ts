import { columnSettings } from "../gaps/rules.ts";
import type { DeclaredColumn } from "../metadata/types.ts";
import { columnFinder } from "../names.ts";
import type { ColumnSettings, Recipe } from "../recipe/schema.ts";
import type { Rule } from "./registry.ts";

/** The settings of a column that act as rules, by the check that each becomes. */
export const LIMIT_KEYS = {
  type: ["type", "spelling"],
  range: ["min", "max"],
  length: ["minLength", "maxLength"],
  pattern: ["pattern"],
  allowed: ["allowed"],
} as const satisfies Record<string, (keyof ColumnSettings)[]>;

export type LimitRule = Extract<Rule, { check: keyof typeof LIMIT_KEYS }>;

/** A column's limit is written with a point, whatever the file's decimal mark. */
const plain = (limit: string | number | undefined): string | number | undefined =>
  typeof limit === "string" && !Number.isNaN(Number(limit)) ? Number(limit) : limit;

/** One column's limits as warning-level rules. Unlike other rules, they ignore a value's outer spaces. */
export function limitRules(settings: ColumnSettings): LimitRule[] {
  const { name: column, type = "text", spelling, min, max, minLength, maxLength, pattern, allowed } = settings;
  const rules: (LimitRule | false)[] = [
    (type !== "text" || spelling !== undefined) && { check: "type", column, type, spelling },
    (min ?? max) !== undefined && { check: "range", column, min: plain(min), max: plain(max), spelling },
    (minLength ?? maxLength) !== undefined && { check: "length", column, min: minLength, max: maxLength, trim: true },
    pattern !== undefined && { check: "pattern", column, pattern, trim: true },
    allowed !== undefined && { check: "allowed", column, values: allowed, spelling },
  ];
  return rules.flatMap((rule) => (rule ? { ...rule, level: "warning" } : []));
}

/** Every rule of a recipe: its `rules`, and then those of its columns' limits. */
export function allRules({ rules = [], columns = [] }: Pick<Recipe, "rules" | "columns">): Rule[] {
  // A column keeps its type when a rule takes over the check, since the type also says how its cells are read.
  const typeKey = (rule: Rule): string | false =>
    rule.check === "type" && JSON.stringify([rule.column, rule.type, rule.spelling]);
  const takenOver = new Set(rules.map(typeKey).filter(Boolean));
  return [...rules, ...columns.flatMap(limitRules).filter((rule) => !takenOver.has(typeKey(rule)))];
}

/** The types that a portal declares, by column, as warning-level rules. The recipe's type counts over the portal's. */
export function declaredRules(
  recipe: Recipe,
  names: readonly string[],
  declared: ReadonlyMap<number, DeclaredColumn>,
): LimitRule[] {
  const settings = columnSettings(recipe, names);
  const find = columnFinder(names);
  const typed = new Set(recipe.rules?.map((rule) => rule.check === "type" && !rule.where && find(rule.column)));
  return [...declared].flatMap(([at, { type }]) =>
    settings.get(at)?.type || typed.has(at) ? [] : limitRules({ name: names[at]!, type }),
  );
}
