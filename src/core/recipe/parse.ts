import type { z } from "zod";
import { LacunaError, messageOf } from "../errors.ts";
import { closestName } from "../names.ts";
import { quoted } from "../wording.ts";
import { RECIPE_VERSION } from "./contexts.ts";
import { type Recipe, recipeSchema, weightSchema } from "./schema.ts";

function placeOf(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[A-Za-z_]\w*$/.test(String(key)) ? `.${String(key)}` : `[${quoted(String(key))}]`;
  });
  return steps.join("").replace(/^\./, "");
}

const faultAt = (path: readonly PropertyKey[], fault: string, within = ""): LacunaError =>
  new LacunaError(
    "bad-recipe",
    `The recipe is not valid${path.length > 0 ? ` at ${placeOf(path)}` : ""}${within}: ${fault}.`,
  );

/** Names the rule that a path leads into, from what can be read of it: its name, or else its check and column. */
function ruleAt([list, at]: readonly PropertyKey[], recipe: unknown): string {
  if (list !== "rules" || typeof at !== "number") return "";
  const { name, check, column } = Object((recipe as { rules: unknown[] }).rules[at]) as Record<string, unknown>;
  if (typeof name === "string" && name !== "") return `, in the rule ${quoted(name)}`;
  if (typeof check !== "string") return "";
  return `, in the ${quoted(check)} rule${typeof column === "string" ? ` on ${quoted(column)}` : ""}`;
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code !== "unrecognized_keys")
    return issue.message
      .replace(/^Invalid (input:|discriminator value\.) /, "")
      .replace(/^\w/, (first) => first.toLowerCase());
  const key = issue.keys[0]!;
  const hint = issue.path.length === 0 ? closestName(key, Object.keys(recipeSchema.shape)) : undefined;
  return `unknown key ${quoted(key)}${hint ? ` (the closest is ${quoted(hint)})` : ""}`;
}

function checkUnique(list: "columns" | "contexts", entries: readonly { name: string }[] = []): void {
  const seen = new Set<string>();
  entries.forEach(({ name }, at) => {
    if (seen.has(name)) throw faultAt([list, at, "name"], `${quoted(name)} is listed twice`);
    seen.add(name);
  });
}

/** Checks a value that claims to be a recipe, and names the place of the first fault. */
export function checkRecipe(value: unknown): Recipe {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > RECIPE_VERSION) {
    throw new LacunaError(
      "bad-recipe",
      `The recipe has version ${version}, and this Lacuna reads up to version ${RECIPE_VERSION}. Update Lacuna to open it.`,
    );
  }
  const issue = recipeSchema.safeParse(value).error?.issues[0];
  if (issue) throw faultAt(issue.path, describeIssue(issue), ruleAt(issue.path, value));

  // Zod passes over a key called __proto__, which is a legal column name. So the input is kept, not Zod's copy.
  const recipe = value as Recipe;
  recipe.contexts?.forEach(({ weights = {} }, at) => {
    if (Object.hasOwn(weights, "__proto__") && !weightSchema.safeParse(weights["__proto__"]).success) {
      throw faultAt(["contexts", at, "weights", "__proto__"], "expected a number of 0 or more");
    }
  });
  checkUnique("columns", recipe.columns);
  checkUnique("contexts", recipe.contexts);
  return recipe;
}

export function parseRecipe(text: string): Recipe {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new LacunaError("bad-recipe", `The recipe is not valid JSON: ${messageOf(error)}.`);
  }
  return checkRecipe(value);
}
