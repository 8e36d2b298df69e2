import type { ReactNode } from "react";
import { isError } from "../../core/rules/registry.ts";
import { ruleName } from "../../core/rules/wording.ts";
import { quoted } from "../../core/wording.ts";
import { useRecipe } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { WarningList } from "../notes/WarningList.tsx";

/** Rows that break such a rule are kept, which the counts alone would not show. */
export function UncheckedRules(): ReactNode {
  const rules = useRecipe((recipe) => recipe.rules)?.filter(isError) ?? [];
  const verdicts = useQuery("ruleVerdicts", rules.length > 0 ? { rules } : undefined).data;
  const warnings = rules.flatMap((rule, at) => {
    const cause = verdicts?.[at]?.fault?.cause;
    return cause ? { code: `rule-${at}`, message: `The rule ${quoted(ruleName(rule))} is left out. ${cause}` } : [];
  });
  return warnings.length > 0 && <WarningList warnings={warnings} />;
}
