import { groupBy, sumBy } from "../collections.ts";
import { listed, plural, quoted } from "../wording.ts";
import { KIND_LABELS } from "./labels.ts";
import type { Problem } from "./problem.ts";

const MOST_NAMED = 2;

/** Problems that are read and fixed together. */
export interface RelatedProblems {
  key: string;
  message: string;
  problems: Problem[];
}

const determinantOf = ({ rule }: Problem): string | undefined =>
  rule?.check === "consistent" ? rule.by[0] : undefined;

/** Such as "12 cells and 3 rows". */
export function extentOf(problems: readonly Problem[]): string {
  const part = (noun: string, isOfRows: boolean): string[] => {
    const count = sumBy(problems, ({ kind, cells }) => ((kind === "duplicate") === isOfRows ? cells : 0));
    return count > 0 ? [plural(count, noun)] : [];
  };
  return [...part("cell", false), ...part("row", true)].join(" and ");
}

function messageOf(problems: readonly Problem[]): string {
  const first = problems[0]!;
  if (problems.length === 1) return first.message;
  const names = [...new Set(problems.flatMap(({ column }) => column ?? []))].map(quoted);
  const [columns, by] = [listed(names, names.length, MOST_NAMED), determinantOf(first)];
  if (by === undefined) return `${KIND_LABELS[first.kind].title} in ${columns}: ${extentOf(problems)}.`;
  const verb = first.confidence === "likely" ? "determines" : "mostly determines";
  return `${quoted(by)} ${verb} ${columns}, and ${extentOf(problems)} disagree.`;
}

/** Groups ranked problems by kind and confidence, and conflicts by their determining column. A group ranks as its first. */
export function relatedProblems(ranked: readonly Problem[]): RelatedProblems[] {
  const groups = groupBy(ranked, (problem) =>
    JSON.stringify([problem.kind, problem.confidence, determinantOf(problem)]),
  );
  return [...groups].map(([key, problems]) => ({ key, message: messageOf(problems), problems }));
}
