import { type FormEvent, type ReactNode, useState } from "react";
import { groupBy } from "../../core/collections.ts";
import { type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { formatPercent, plural } from "../../core/wording.ts";
import { useFile } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { editRules } from "../../state/recipe/rule-edits.ts";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Modal } from "../ui/Modal.tsx";
import { Name } from "../ui/Name.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./suggest-rules.module.css";

interface Props {
  onClose(): void;
}

const columnOf = (rule: Rule): string => ruleKindOf(rule).columnsOf(rule)![0]!;
const keyOf = (rule: Rule): string => `${rule.check} ${columnOf(rule)}`;

const labelOf = (rule: Rule): string =>
  `is ${ruleKindOf(rule).expects(rule)}${rule.tolerance ? `, in all but ${formatPercent(rule.tolerance)} of rows` : ""}`;

function Choices({ rules, onClose }: Props & { rules: Rule[] }): ReactNode {
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const ticked = rules.filter((rule) => !unticked.has(keyOf(rule)));
  const tick = (rule: Rule, isTicked: boolean): void => {
    const next = new Set(unticked).add(keyOf(rule));
    if (isTicked) next.delete(keyOf(rule));
    setUnticked(next);
  };
  const keep = (event: FormEvent): void => {
    event.preventDefault();
    editRules((all) => [...all, ...ticked]);
    onClose();
  };
  return (
    <form className="stack" onSubmit={keep}>
      <p className="muted">
        Every row of this file passes these rules, and they leave room for the next delivery. Untick any that hold only
        by chance.
      </p>
      <div>
        {[...groupBy(rules, columnOf)].map(([column, own]) => (
          <div key={column} role="group" aria-label={column} className={styles.column}>
            <strong>
              <Name text={column} />
            </strong>
            <div className={styles.rules}>
              {own.map((rule) => (
                <Checkbox
                  key={rule.check}
                  label={labelOf(rule)}
                  checked={!unticked.has(keyOf(rule))}
                  onChange={(isTicked) => tick(rule, isTicked)}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
      <div className="actions">
        <button
          type="button"
          className="button"
          onClick={() => setUnticked(new Set(ticked.length > 0 ? rules.map(keyOf) : []))}
        >
          {ticked.length > 0 ? "Untick all" : "Tick all"}
        </button>
        <span className="spacer" />
        <button type="submit" className="button primary" disabled={ticked.length === 0}>
          Keep {plural(ticked.length, "rule")}
        </button>
      </div>
    </form>
  );
}

function Suggestions({ onClose }: Props): ReactNode {
  const { data: rules, progress } = useQuery("suggestedRules", {});
  const hasRules = useFile(({ result }) => Boolean(result.request.recipe.rules?.length));
  if (!rules) return progress ? <TaskProgress progress={progress} onCancel={onClose} /> : <Waiting />;
  if (rules.length > 0) return <Choices rules={rules} onClose={onClose} />;
  return hasRules ? (
    <p>Nothing more holds in every row, beyond the rules that you have.</p>
  ) : (
    <p>No rule holds in every row. Suggestions need a sound file, and most need at least 20 rows.</p>
  );
}

export function SuggestRulesDialog({ onClose }: Props): ReactNode {
  return (
    <Modal title="Suggested rules" width={680} onClose={onClose}>
      <Suggestions onClose={onClose} />
    </Modal>
  );
}
