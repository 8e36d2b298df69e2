import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { KIND_LABELS } from "../../core/problems/labels.ts";
import type { Problem } from "../../core/problems/problem.ts";
import { isSameRule } from "../../core/recipe/edit-rules.ts";
import { formatCount, listed, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { dismiss, focusOf, useAreProblemsCurrent, useProblems } from "../../state/problems.ts";
import { openRuleForm } from "../../state/recipe/rule-edits.ts";
import { classes } from "../ui/classes.ts";
import { ValueText } from "../values/ValueText.tsx";
import styles from "./problems.module.css";

const MOST_EXAMPLES = 3;

interface Props {
  message: string;
  problems: Problem[];
  onFix(problems: Problem[], title: string): void;
  onDismiss(): void;
}

export const ConfidenceTag = ({ confidence }: Pick<Problem, "confidence">): ReactNode => (
  <span className={classes("tag", styles.mark, confidence === "likely" && styles.likely)}>{confidence}</span>
);

function Examples({ problems }: Pick<Props, "problems">): ReactNode {
  const examples =
    problems.length === 1 ? problems[0]!.examples : problems.flatMap((each) => each.examples.slice(0, 1));
  return examples.slice(0, MOST_EXAMPLES).map(({ value, count, suggestion }, at) => (
    <span key={at} className={styles.example}>
      <ValueText text={value} />
      {suggestion !== undefined && suggestion !== value && (
        <>→ {suggestion === null ? <i>missing</i> : <ValueText text={suggestion} />}</>
      )}
      {count > 1 && <span className="digits">({formatCount(count)})</span>}
    </span>
  ));
}

function Actions({ problems, onFix, onDismiss, describedBy }: Props & { describedBy: string }): ReactNode {
  const { recipe } = useProblems().result!.request;
  const isCurrent = useAreProblemsCurrent();
  const focus = focusOf(problems, recipe);
  const isShown = useIsFocused(focus);
  const { kind, rule } = problems[0]!;
  const columns = [...new Set(problems.flatMap(({ column }) => column ?? []))];
  const title = KIND_LABELS[kind].title + (columns.length > 0 ? ` in ${listed(columns, columns.length, 2)}` : "");
  const fixable = problems.filter(({ fix }) => fix);
  const isAlone = problems.length === 1;
  const action = (label: string, act: () => void, more: { quiet?: boolean; isPressed?: boolean } = {}): ReactNode => (
    <button
      type="button"
      className={classes("button small", more.quiet && "quiet")}
      aria-describedby={describedBy}
      aria-disabled={!isCurrent}
      aria-pressed={more.isPressed}
      onClick={() => isCurrent && act()}
    >
      {label}
    </button>
  );
  return (
    <div className={styles.buttons}>
      {fixable.length > 0 && action(isAlone && kind === "spelling" ? "Review…" : "Fix…", () => onFix(fixable, title))}
      {isAlone &&
        rule &&
        !recipe.rules?.some((each) => isSameRule(each, rule)) &&
        action("Add rule…", () => openRuleForm(rule))}
      {action("Show rows", () => focusOn(focus, title), { isPressed: isShown })}
      {action("Not a problem", () => (onDismiss(), dismiss(problems)), { quiet: true })}
    </div>
  );
}

/** One problem, or several related ones that open into a list. */
export function ProblemGroup({ isMember, ...props }: Props & { isMember?: boolean }): ReactNode {
  const { message, problems } = props;
  const [isOpen, setOpen] = useState(false);
  const id = useId();
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li className={styles.problem}>
      {!isMember && <ConfidenceTag confidence={problems[0]!.confidence} />}
      <div className="spacer">
        <p id={id}>{message}</p>
        <div className={classes(styles.examples, "muted hint")}>
          {problems.length > 1 && (
            <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              <Chevron size={13} aria-hidden />
              {plural(problems.length, "problem")}
            </button>
          )}
          <Examples problems={problems} />
        </div>
      </div>
      <Actions {...props} describedBy={id} />
      {isOpen && problems.length > 1 && (
        <ul className={styles.members}>
          {problems.map((problem) => (
            <ProblemGroup key={problem.message} {...props} message={problem.message} problems={[problem]} isMember />
          ))}
        </ul>
      )}
    </li>
  );
}
