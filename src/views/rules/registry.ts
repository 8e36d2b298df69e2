import type { Check, Rule, RuleOf } from "../../core/rules/registry.ts";
import type { CheckView } from "./check-view.ts";
import { referenceView } from "./reference-check.tsx";
import { compareView, consistentView, uniqueView } from "./row-checks.tsx";
import { allowedView, formatView, lengthView, patternView, presentView, rangeView, typeView } from "./value-checks.tsx";

/** The editor of every check, in the order of its list. */
export const CHECK_VIEWS: { [K in Check]: CheckView<RuleOf<K>> } = {
  present: presentView,
  type: typeView,
  range: rangeView,
  allowed: allowedView,
  format: formatView,
  pattern: patternView,
  length: lengthView,
  unique: uniqueView,
  reference: referenceView,
  compare: compareView,
  consistent: consistentView,
};

export const checkViewOf = ({ check }: Rule): CheckView<Rule> => CHECK_VIEWS[check] as CheckView<Rule>;
