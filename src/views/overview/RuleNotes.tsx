import type { ReactNode } from "react";
import { plural } from "../../core/wording.ts";
import { useFile, useScores } from "../../state/hooks.ts";
import { showRules } from "../../state/store.ts";

/** Beside a score: the cells that rules have made invalid, and the rules that it leaves out. Each leads to the rules. */
export function RuleNotes({ before = "" }: { before?: string }): ReactNode {
  const { invalid = [], uncheckedRules } = useScores();
  const isReadingLists = useFile((file) => file.isReadingLists);
  const cells = invalid.reduce((sum, count) => sum + count, 0);
  const notes = [
    cells > 0 && { text: plural(cells, "invalid cell"), tone: "invalid-text" },
    uncheckedRules > 0 &&
      !isReadingLists && { text: `${plural(uncheckedRules, "rule")} not checked`, tone: "danger-text" },
  ].filter((note) => note !== false);
  return notes.map(({ text, tone }, at) => (
    <span key={tone} className="muted">
      {at === 0 ? before : " · "}
      <button type="button" className="link" title="Show the rules" onClick={showRules}>
        <span className={tone}>{text}</span>
      </button>
    </span>
  ));
}
