import { Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { isError, type Rule } from "../../core/rules/registry.ts";
import { describeRule, ruleName } from "../../core/rules/wording.ts";
import type { RuleVerdict } from "../../engine/queries/rules.ts";
import { referenceFile } from "../../state/references.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { OpenList } from "./reference-check.tsx";
import { BrokenRows, Status } from "./Verdict.tsx";
import styles from "./rules.module.css";

interface Actions {
  onEdit(position: number): void;
  onDelete(position: number): void;
}

interface LineProps extends Actions {
  rule: Rule;
  position: number;
  isDeclared: boolean;
  verdict: RuleVerdict | undefined;
}

function RuleLine({ rule, position, isDeclared, verdict, onEdit, onDelete }: LineProps): ReactNode {
  const { name, tolerance } = rule;
  const lacksFile = useStore((state) => rule.check === "reference" && !referenceFile(rule.file, state));
  return (
    <li>
      <Status status={verdict?.status} />
      <p className={styles.sentence}>
        {name && <strong>{name}: </strong>}
        {describeRule(rule)} {!isError(rule) && <span className="tag">warning</span>}{" "}
        {isDeclared && <span className="tag">from the metadata</span>}
        {Boolean(tolerance) && <span className="tag">tolerates {Number((100 * tolerance!).toPrecision(12))}%</span>}
      </p>
      <span>
        {lacksFile ? (
          <OpenList label="Open the file…" />
        ) : (
          verdict && !verdict.fault && <BrokenRows rule={rule} verdict={verdict} />
        )}
      </span>
      <span className={styles.ruleActions}>
        <IconButton
          icon={Pencil}
          label={`Edit: ${ruleName(rule)}`}
          small
          data-edits-rule={position}
          onClick={() => onEdit(position)}
        />
        <IconButton
          icon={X}
          label={`Delete: ${ruleName(rule)}`}
          small
          disabled={isDeclared}
          onClick={() => onDelete(position)}
        />
      </span>
      {verdict?.fault && <p className={classes(styles.fault, "danger-text")}>Not checked. {verdict.fault.cause}</p>}
      {verdict?.guess && <p className={classes(styles.fault, "muted")}>{verdict.guess}</p>}
    </li>
  );
}

interface Props extends Actions {
  rules: readonly Rule[];
  /** Those among them that a portal declares. */
  declared: readonly Rule[];
  verdicts: readonly (RuleVerdict | undefined)[];
  isBusy: boolean;
}

export function RuleList({ rules, declared, verdicts, isBusy, ...actions }: Props): ReactNode {
  return (
    <ul className={styles.rules} aria-label="Rules" aria-busy={isBusy}>
      {rules.map((rule, position) => (
        // A rule has no identity but its place.
        <RuleLine
          key={position}
          rule={rule}
          position={position}
          isDeclared={declared.includes(rule)}
          verdict={verdicts[position]}
          {...actions}
        />
      ))}
    </ul>
  );
}
