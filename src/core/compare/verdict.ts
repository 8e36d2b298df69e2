import { sumBy } from "../collections.ts";
import { formatPercent, listed, plural, quoted } from "../wording.ts";
import type { Differences, ScoreChange } from "./types.ts";

/** Whether a change of score shows in two decimals of a point. */
export const isVisible = (change: number): boolean => Math.abs(change) >= 0.00005;

/** A change of score in percentage points, such as "+1.25" or "−0.40". */
export const formatPoints = (change: number): string =>
  !isVisible(change) ? "0.00" : `${change < 0 ? "−" : "+"}${Math.abs(100 * change).toFixed(2)}`;

/** A smaller change is not put down to a column in the verdict. */
const LEAST_EXPLAINED = 0.001;

function scoreClause({ score: { old, new: next }, contributions }: ScoreChange): string {
  if (old === null || next === null)
    return old === next ? "Neither delivery has rows" : `The ${old === null ? "old" : "new"} delivery has no rows`;
  const [from, to, change] = [formatPercent(old), formatPercent(next), next - old];
  if (from === to) return `The score stayed at ${to}`;
  const moved = `The score ${change > 0 ? "rose" : "fell"} from ${from} to ${to}`;
  const causes = contributions.filter((each) => each.change * change > 0);
  const total = sumBy(causes, (each) => each.change);
  const count = [1, 2].find((most) => sumBy(causes.slice(0, most), (each) => each.change) / total > 0.6);
  if (!count || Math.abs(change) < LEAST_EXPLAINED) return moved;
  const names = listed(causes.slice(0, count).map(({ column }) => quoted(column)));
  return `${moved}${causes.length > count ? ", mostly" : ""} because of ${names}`;
}

/** One sentence: what the score did and why, and how much else has changed. */
export function verdictOf({ columns, findings, leftOut }: Differences, change: ScoreChange): string {
  if (change.score.old === null || change.score.new === null) return `${scoreClause(change)}.`;
  const renamed = columns.renamed.length;
  const clause = (count: number, one: string, many: string): string[] => (count > 0 ? [plural(count, one, many)] : []);
  const others = [
    ...clause(columns.added.length - renamed, "column is new", "columns are new"),
    ...clause(columns.removed.length - renamed, "column is gone", "columns are gone"),
    ...clause(renamed, "column seems renamed", "columns seem renamed"),
    ...clause(findings.length, "change in the data stands out", "changes in the data stand out"),
  ];
  const nothing = `no change stands out${leftOut.length > 0 ? " in what could be compared" : ""}`;
  return `${scoreClause(change)}; ${others.length > 0 ? listed(others) : nothing}.`;
}
