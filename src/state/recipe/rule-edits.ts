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

/** Takes away the grid's filter for a rule's rows, when that rule changes or goes. */
export const forgetRowsOf = (rule: Rule): void =>
  removeChips(({ focus }) => JSON.stringify(focus.violating) === JSON.stringify(rule));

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
