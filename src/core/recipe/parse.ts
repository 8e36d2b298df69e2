import type { z } from "zod";
import { LacunaError } from "../errors.ts";
import { parseDocument } from "../json.ts";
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

/** Words the two commonest slips. Undefined leaves an issue to Zod's own message. */
function ownMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.input === undefined) return "this key is missing";
  if (issue.code !== "unrecognized_keys") return undefined;
  const key = issue.keys[0]!;
  const closest = closestName(key, Object.keys((issue.inst as z.ZodObject).shape))!;
  return `unknown key ${quoted(key)} (the closest is ${quoted(closest)})`;
}

const describeIssue = ({ message }: z.core.$ZodIssue): string =>
  message.replace(/^Invalid (input:|discriminator value\.) /, "").replace(/^\w/, (first) => first.toLowerCase());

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
  const issue = recipeSchema.safeParse(value, { error: ownMessage }).error?.issues[0];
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

export const parseRecipe = (text: string): Recipe =>
  checkRecipe(parseDocument(text, (cause) => new LacunaError("bad-recipe", `The recipe is not valid JSON: ${cause}.`)));
