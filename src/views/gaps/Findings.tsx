import { Lightbulb, VenetianMask } from "lucide-react";
import type { ReactNode } from "react";
import { rateOf } from "../../core/groups/evidence.ts";
import type { Explanation } from "../../core/groups/explanations.ts";
import { describeExplanation, describeGroups } from "../../core/groups/wording.ts";
import type { ValueCount } from "../../core/profile/types.ts";
import { formatPercent, plural, quoted } from "../../core/wording.ts";
import { focusOn } from "../../state/focus.ts";
import { useAnalysis, useColumnNames } from "../../state/hooks.ts";
import { addMarker } from "../../state/recipe/column-edits.ts";
import styles from "./gaps.module.css";

const MOST_LISTED = 100;

interface CauseProps {
  explanation: Explanation;
  mark?: ReactNode;
  className?: string | undefined;
}

export function Cause({ explanation, mark = <Lightbulb size={14} aria-hidden />, className }: CauseProps): ReactNode {
  const names = useColumnNames();
  const { column, by, byDay, values, inside, outside } = explanation;
  const label = `${describeGroups(names[by]!, values, byDay)}, and ${names[column]} is missing`;
  return (
    <li className={className}>
      {mark}
      <p className="spacer">
        {describeExplanation(explanation, names)}.{" "}
        <span className="muted">
          {formatPercent(rateOf(inside))} missing there, {formatPercent(rateOf(outside))} elsewhere.
        </span>
      </p>
      <button
        type="button"
        className="button small"
        onClick={() => focusOn({ missing: [column], group: { column: by, byDay, values } }, label)}
      >
        Show {plural(inside.hits, "row")}
      </button>
    </li>
  );
}

function Suspect({ column, value, count }: ValueCount & { column: number }): ReactNode {
  const name = useColumnNames()[column];
  const all =
    useAnalysis()
      ?.profiles?.get(column)
      ?.suspects.map((suspect) => suspect.value) ?? [];
  return (
    <li>
      <VenetianMask size={14} aria-hidden />
      <p className="spacer">
        {quoted(value)} in {name} may stand for a missing value:{" "}
        <button
          type="button"
          className="link"
          title="Show these rows"
          onClick={() => focusOn({ cell: { column, test: { is: "text", text: value } } }, `${name} is ${value}`)}
        >
          {plural(count, "cell")}
        </button>
      </p>
      <button
        type="button"
        className="button small"
        aria-label={`Count ${value} in ${name} as missing`}
        onClick={() => addMarker(column, value)}
      >
        Count as missing
      </button>
      {all.length > 1 && all[0] === value && (
        <button
          type="button"
          className="button small"
          aria-label={`Count all ${all.length} in ${name} as missing`}
          title={all.map(quoted).join(", ")}
          onClick={() => addMarker(column, ...all)}
        >
          Count all {all.length}
        </button>
      )}
    </li>
  );
}

/** Disguised gaps and causes of gaps. */
export function Findings(): ReactNode {
  const { profiles, isProfiled, explanations } = useAnalysis() ?? {};
  const suspects = [...(isProfiled ? profiles! : [])]
    .flatMap(([column, profile]) => profile.suspects.map((suspect) => ({ ...suspect, column })))
    .toSorted((a, b) => b.count - a.count);
  const causes = explanations ?? [];
  const total = suspects.length + causes.length;
  if (total === 0) {
    return (
      <p className="muted">
        {explanations
          ? "No column's gaps are concentrated in a few groups, and no value looks like a placeholder."
          : "Looking…"}
      </p>
    );
  }
  const shownSuspects = suspects.slice(0, MOST_LISTED);
  const hidden = suspects.length - shownSuspects.length;
  return (
    <ul className={styles.findings} aria-label="Findings">
      {causes.map((explanation) => (
        <Cause key={explanation.column} explanation={explanation} />
      ))}
      {shownSuspects.map((suspect) => (
        <Suspect key={`${suspect.column} ${suspect.value}`} {...suspect} />
      ))}
      {hidden > 0 && (
        <li className={styles.moreFindings}>
          <span className="muted">{plural(hidden, "more finding")}: see the Columns tab.</span>
        </li>
      )}
    </ul>
  );
}
