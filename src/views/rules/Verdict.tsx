import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Rule } from "../../core/rules/registry.ts";
import type { RuleStatus } from "../../core/rules/result.ts";
import { ruleName } from "../../core/rules/wording.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import type { RuleVerdict } from "../../engine/queries/rules.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { classes } from "../ui/classes.ts";
import styles from "./rules.module.css";

const STATUSES = {
  pass: { Icon: CircleCheck, label: "Passes", tone: "good-text" },
  warn: { Icon: TriangleAlert, label: "Warns", tone: "missing-text" },
  fail: { Icon: CircleX, label: "Fails", tone: "danger-text" },
  unknown: { Icon: CircleDashed, label: "Waits", tone: "muted" },
};

export function Status({ status }: { status: RuleStatus | undefined }): ReactNode {
  const { Icon, label, tone } = STATUSES[status ?? "unknown"];
  return (
    <span className={classes(styles.status, tone)}>
      <Icon size={14} aria-hidden />
      {label}
    </span>
  );
}

/** How many rows break a rule. A click shows them in the grid. */
export function BrokenRows({ rule, verdict: { checked, broken } }: { rule: Rule; verdict: RuleVerdict }): ReactNode {
  const isShown = useIsFocused({ violating: rule });
  if (broken === 0)
    return (
      <span className="muted digits">{checked === 0 ? "No row to check" : `${plural(checked, "row")} checked`}</span>
    );
  return (
    <button
      type="button"
      className={classes("link digits", styles.brokenRows)}
      title="Show these rows"
      aria-pressed={isShown}
      onClick={() => focusOn({ violating: rule }, `Breaks: ${ruleName(rule)}`)}
    >
      {formatCount(broken)} of {plural(checked, "row")} ({formatPercent(broken / checked)})
    </button>
  );
}
