import { type ReactNode, useState } from "react";
import type { Rule } from "../../core/rules/registry.ts";
import { describeSpelling } from "../../core/scorecard/spelling.ts";
import type { CheckProps } from "./check-view.ts";

function Option({ label, isOn, onChange }: { label: string; isOn: boolean; onChange(isOn: boolean): void }): ReactNode {
  return (
    <label className="inline">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

/** How a rule reads its cells. A spelling comes only from a Table Schema, so it can only be switched off and on again. */
export function ReadingOptions({ rule, onChange }: CheckProps<Rule>): ReactNode {
  const spelling = "spelling" in rule ? rule.spelling : undefined;
  const [given] = useState({ check: rule.check, spelling });
  if (rule.check === "length" || rule.check === "pattern")
    return (
      <Option
        label="Ignore outer spaces"
        isOn={rule.trim === true}
        onChange={(isOn) => onChange({ trim: isOn || undefined })}
      />
    );
  return (
    given.spelling &&
    given.check === rule.check && (
      <Option
        label={`Written as ${describeSpelling(given.spelling)}`}
        isOn={spelling !== undefined}
        onChange={(isOn) => onChange({ spelling: isOn ? given.spelling : undefined })}
      />
    )
  );
}
