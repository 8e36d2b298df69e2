import { isSameRule, withRule } from "../../core/recipe/edit-rules.ts";
import { guessRule, type RuleSubject } from "../../core/rules/first-guess.ts";
import type { Rule } from "../../core/rules/registry.ts";
import { columnFinder } from "../../core/names.ts";
import { columnNames } from "../../core/table/table.ts";
import { removeChips } from "../focus.ts";
import { activeFile, type RuleForm, setState, showRules } from "../store.ts";
import { editRecipe } from "./edits.ts";

export const editRules = (change: (rules: Rule[]) => Rule[]): void =>
  editRecipe((recipe) => {
    const rules = change(recipe.rules ?? []);
    return { ...recipe, rules: rules.length > 0 ? rules : undefined };
  });

/** The columns that name a row in the list of violations. */
export const setKey = (key: string[]): void =>
  editRecipe((recipe) => ({ ...recipe, key: key.length > 0 ? key : undefined }));

/** Replaces, adds or deletes a rule or a column's limit. The grid's filter for the old one's rows goes with it. */
export function replaceRule(old: Rule | undefined, next: Rule | undefined): void {
  if (old && !isSameRule(old, next)) removeChips(({ focus }) => isSameRule(focus.violating, old));
  editRecipe((recipe) => withRule(recipe, old, next));
}

export const setRuleForm = (form: RuleForm | undefined): void =>
  setState(({ ruleForms, activeId }) => ({ ruleForms: { ...ruleForms, [activeId!]: form } }));

let lastFormId = 0;

/** Shows a rule in the editor, from anywhere in the page. */
export function openRuleForm(draft: Rule, edited?: Rule): void {
  setRuleForm({ draft, edited, id: ++lastFormId });
  showRules();
}

export function subjectNamed(column: string): RuleSubject {
  const { analysis, result } = activeFile()!;
  return { column, profile: analysis?.profiles?.get(columnFinder(columnNames(result.description))(column) ?? -1) };
}

/** Opens the editor on a first guess for a column, or for one of its cells. */
export const startRule = (column: string, cell?: RuleSubject["cell"]): void =>
  openRuleForm(guessRule({ ...subjectNamed(column), cell }));
