import { Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { flushSync } from "react-dom";
import { matchDeclared } from "../../core/metadata/declared.ts";
import { isSameRule } from "../../core/recipe/edit-rules.ts";
import { allRules, declaredRules } from "../../core/rules/column-limits.ts";
import type { Rule } from "../../core/rules/registry.ts";
import { columnNames } from "../../core/table/table.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { RuleVerdict } from "../../engine/queries/rules.ts";
import { useDescription, useFile, useFileColumns, useRecipe } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { openRuleForm, replaceRule, setKey, setRuleForm } from "../../state/recipe/rule-edits.ts";
import { useStore } from "../../state/store.ts";
import { ColumnsPicker } from "../steps/ColumnsPicker.tsx";
import { classes } from "../ui/classes.ts";
import { RuleEditor } from "./RuleEditor.tsx";
import { RuleList } from "./RuleList.tsx";
import styles from "./rules.module.css";
import { SuggestRules } from "./SuggestRules.tsx";

/** The recipe's rules and column limits, and then the types that a portal declares, which cannot be deleted. */
function useListedRules(): { rules: Rule[]; declared: Rule[] } {
  const [own, columns] = [useRecipe((recipe) => recipe.rules), useRecipe((recipe) => recipe.columns)];
  const [description, portal] = [useDescription(), useFile((file) => file.metadata?.columns)];
  return useMemo(() => {
    const [recipe, names] = [{ version: 1 as const, rules: own, columns }, columnNames(description)];
    const declared = declaredRules(recipe, names, matchDeclared(portal ?? [], names).byColumn);
    return { rules: [...allRules(recipe), ...declared], declared };
  }, [own, columns, description, portal]);
}

/** After a change that takes away the control in use, gives the keyboard to a rule, or else to "New rule". */
function thenFocus(position: number, change: () => void): void {
  flushSync(change);
  const find = (place: number | string) => document.querySelector<HTMLElement>(`[data-edits-rule="${place}"]`);
  (find(position) ?? find("new"))?.focus();
}

function tally(verdicts: readonly (RuleVerdict | undefined)[]): string {
  if (verdicts.includes(undefined)) return plural(verdicts.length, "rule");
  const passing = verdicts.filter((verdict) => verdict!.status === "pass").length;
  return `${formatCount(passing)} of ${plural(verdicts.length, "rule")} ${passing === 1 || verdicts.length === 1 ? "passes" : "pass"}`;
}

function AllRules({ rules, declared }: ReturnType<typeof useListedRules>): ReactNode {
  const names = useFileColumns();
  const key = useRecipe((recipe) => recipe.key);
  const isReadingLists = useFile((file) => file.isReadingLists === true);
  const { data, args, result, isBusy } = useQuery("ruleVerdicts", { rules }, { keepsLast: true });
  const isOfTable = useFile((file) => file.result.description === result?.description);
  // The other rules keep their counts while a new one is checked.
  const known = new Map(isOfTable ? args!.rules.map((rule, at) => [JSON.stringify(rule), data?.[at]]) : []);
  const verdicts = rules.map((rule) =>
    isReadingLists && rule.check === "reference" ? undefined : known.get(JSON.stringify(rule)),
  );
  const remove = (position: number): void => thenFocus(position, () => replaceRule(rules[position], undefined));
  return (
    <div className={classes("panes", styles.rulesTab)}>
      <div className={styles.tools}>
        <button
          type="button"
          className="button small"
          data-edits-rule="new"
          disabled={names.length === 0}
          onClick={() => openRuleForm({ check: "present", column: names[0]! })}
        >
          <Plus size={13} aria-hidden /> New rule
        </button>
        <SuggestRules />
        <span className={classes("muted spacer digits", styles.tally)}>{rules.length > 0 && tally(verdicts)}</span>
        <span className={classes("inline", styles.key)} title="These columns name a row in the list of violations">
          <ColumnsPicker label="Row key" names={names} chosen={key ?? []} nothing="row number only" onChange={setKey} />
        </span>
      </div>
      {rules.length === 0 ? (
        <p className="pane-note">
          A rule says what a right value is, such as “zip is five digits”. A cell that breaks one is invalid, and costs
          its weight as a missing one does. Add one here, or from the menu of a column or a cell.
        </p>
      ) : (
        <RuleList
          rules={rules}
          declared={declared}
          verdicts={verdicts}
          isBusy={isBusy || isReadingLists}
          onEdit={(position) => openRuleForm(rules[position]!, rules[position])}
          onDelete={remove}
        />
      )}
    </div>
  );
}

export function RulesTab(): ReactNode {
  const { rules, declared } = useListedRules();
  const ownCount = useRecipe((recipe) => recipe.rules?.length ?? 0);
  const form = useStore(({ ruleForms, activeId }) => ruleForms[activeId!]);
  if (!form) return <AllRules rules={rules} declared={declared} />;
  // If an undo takes the edited rule away, what was typed becomes a new rule.
  const found = rules.findIndex((rule) => isSameRule(rule, form.edited));
  // An edited limit joins the end of the recipe's rules, as a new rule does.
  const position = found < 0 ? ownCount : Math.min(found, ownCount);
  const save = (): void => {
    replaceRule(form.edited, form.draft);
    setRuleForm(undefined);
  };
  return (
    <RuleEditor
      key={form.id}
      rule={form.draft}
      position={position}
      isNew={found < 0}
      onChange={(draft) => setRuleForm({ ...form, draft })}
      onSave={() => thenFocus(position, save)}
      onCancel={() => thenFocus(found, () => setRuleForm(undefined))}
    />
  );
}
