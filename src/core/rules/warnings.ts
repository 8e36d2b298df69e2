import type { Warning } from "../errors.ts";
import { columnFinder } from "../names.ts";
import type { Recipe } from "../recipe/schema.ts";
import { quoted } from "../wording.ts";
import { isError, ruleKindOf } from "./registry.ts";
import { ruleName } from "./wording.ts";

interface Described {
  columns: readonly { name: string; vanished: boolean }[];
  countedUnder: Recipe | undefined;
}

const marksOf = ({ rules = [] }: Recipe): string =>
  rules
    .filter(isError)
    .map((rule) => JSON.stringify(Object.entries({ ...rule, name: 0, level: 0, tolerance: 0 }).toSorted()))
    .toSorted()
    .join();

/** Where a score does not follow the recipe's rules, although it would seem to. */
export function ruleWarnings(recipe: Recipe, { columns, countedUnder }: Described): Warning[] {
  if (countedUnder) {
    const message =
      "The recipe has other rules than this summary was counted under. The summary's hold, until it is made again.";
    return marksOf(recipe) === marksOf(countedUnder) ? [] : [{ code: "fixed-in-summary", message }];
  }
  const find = columnFinder(columns.flatMap(({ name, vanished }) => (vanished ? [] : name)));
  return (recipe.rules ?? []).filter(isError).flatMap((rule) => {
    const read = [...(ruleKindOf(rule).columnsOf(rule) ?? []), ...(rule.where ?? []).map(({ column }) => column)];
    const lacking = read.find((name) => find(name) === undefined);
    if (lacking === undefined) return [];
    const message = `The rule ${quoted(ruleName(rule))} makes no cell invalid, since the file has no column ${quoted(lacking)}.`;
    return { code: "rule-column-absent", message };
  });
}
