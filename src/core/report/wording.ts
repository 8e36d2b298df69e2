import type { ProblemKind } from "../problems/kinds.ts";
import { describePattern } from "../rules/pattern-wording.ts";
import type { Rule } from "../rules/registry.ts";
import { describeRule } from "../rules/wording.ts";
import { formatCount, formatPercent, listed, plural, shortened } from "../wording.ts";
import type { AssessedRule, Finding, Trend, TrendPoint } from "./assessment.ts";
import { rowsListed } from "./row-ranges.ts";

/** Cut in the middle, since the long names of a survey or of monthly files differ only at their ends. */
export function clipped(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ");
  const tail = Math.floor(length / 2);
  if (line.length <= length) return line;
  return shortened(line, length - tail) + line.slice(-tail).replace(/^[\uDC00-\uDFFF]/, "");
}

export const named = (name: string, length = 60): string => `“${clipped(name, length)}”`;

/** A difference of scores, such as "3.4 points". */
const formatPoints = (change: number): string =>
  Math.abs(change) < 0.0005 ? "under 0.1 points" : `${Math.abs(100 * change).toFixed(1)} points`;

/** For a reader who cannot read a regular expression. */
export function plainRuleName(rule: Rule): string {
  let name = rule.name || describeRule(rule);
  if (rule.check === "pattern" && describePattern(rule.pattern).startsWith("in the form /"))
    name = name.replace(describePattern(rule.pattern), "in the expected format");
  for (const { matches } of rule.where ?? [])
    if (matches !== undefined) name = name.replace(`matches /${matches}/`, "has a certain format");
  return name;
}

const SUSPICIONS: Record<ProblemKind, string> = {
  "disguised-gap": "has a placeholder instead of a value",
  whitespace: "has stray spaces",
  spelling: "looks misspelled",
  conflict: "disagrees with related rows",
  "wrong-type": "holds the wrong kind of value",
  "odd-format": "is in an unusual format",
  "mixed-format": "is not written in its commonest form",
  outlier: "lies far from all other values",
  "damaged-text": "has garbled characters",
  duplicate: "repeats an earlier value",
};

/** A sentence in two parts: what it is about, and what is wrong with that. Names are cut to `length`. */
export function describeFinding(finding: Finding, length: number): [subject: string, rest: string] {
  const { kind, columns, rule, rows, share, dataSet } = finding;
  const isOne = columns.length === 1;
  const [first, ...others] = columns.map((name) => named(name, length));
  const subject =
    columns.length <= 3 && columns.join().length <= length
      ? listed([first!, ...others])
      : `${first}${isOne ? "" : ` and ${plural(others.length, "other column")}`}`;
  const of = dataSet === undefined ? "" : ` of ${named(dataSet, length / 2)}`;
  const extent = share === 1 ? "every row" : `${!isOne && kind === "missing" ? "the same " : ""}${plural(rows, "row")}`;
  const where = `in ${extent}${of}${share < 1 ? ` (${formatPercent(share)})` : ""}.`;
  const are = isOne ? "is" : "are";
  if (kind === "absent") return [subject, `${are} expected, but not among the columns${of}.`];
  if (kind === "missing") return [subject, `${are} missing ${where}`];
  if (kind === "rule") return [`The rule ${named(rule!, 1.5 * length)}`, `is broken ${where}`];
  if (kind === "invalid") return [subject, `breaks a rule ${where}`];
  return columns.length === 0 ? ["An earlier row", `is repeated ${where}`] : [subject, `${SUSPICIONS[kind]} ${where}`];
}

export const describeReach = ({ gain, dataSet, alsoIn, lackedBy = [] }: Finding): string =>
  [
    gain && `This costs ${dataSet === undefined ? "the" : "that data set's"} score ${formatPoints(gain)}.`,
    lackedBy.length === 1 && `${named(lackedBy[0]!, 30)} has no such column.`,
    lackedBy.length > 1 &&
      `${plural(lackedBy.length, "file")} have no such column, the first being ${named(lackedBy[0]!, 30)}.`,
    alsoIn && `${plural(alsoIn, "other data set has", "other data sets have")} this problem too.`,
  ]
    .filter(Boolean)
    .join(" ");

export function describeRows({ firstRows = [], rows, share, file }: Finding): string | false {
  if (firstRows.length === 0 || share === 1) return false;
  const runs = firstRows.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
  const shown = rowsListed(firstRows);
  const more = rows > shown ? `, and ${formatCount(rows - shown)} more` : "";
  return `${shown === 1 ? "Row" : "Rows"} ${runs}${file === undefined ? "" : ` of ${named(file)}`}${more}.`;
}

export const describeBreaks = ({ broken }: AssessedRule, rows: number): string =>
  broken === 0 ? "not checked" : `${plural(broken, "row")} (${formatPercent(broken / rows)})`;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** "2024-03-04" as "4 Mar 2024", kept on one line. */
export function periodName(period: string): string {
  const [, year, month, day, time] = /^(\d{4})-(\d\d)(?:-(\d\d))?(?:T(\d\d:\d\d))?/.exec(period) ?? [];
  if (!year) return period;
  return [day && Number(day), MONTHS[Number(month) - 1], year, time].filter(Boolean).join("\u00A0");
}

export const lowestOf = (points: readonly TrendPoint[]): TrendPoint[] =>
  points.filter(({ score }) => score !== null).toSorted((a, b) => a.score! - b.score!);

export function describeTrend({ by, points }: Trend): string {
  const ranked = lowestOf(points);
  const [low, high] = [ranked[0]!, ranked.at(-1)!];
  const label = (point: TrendPoint): string => `${by === "week" ? "from " : ""}${clipped(point.label, 40)}`;
  const scored = (point: TrendPoint): string => `${label(point)} (${formatPercent(point.score)})`;
  if (formatPercent(low.score) === formatPercent(high.score))
    return `Every ${by}${ranked.length < points.length ? " with rows" : ""} scores ${formatPercent(low.score)}.`;
  if (by === "data set") return `The lowest is ${scored(low)}, and the highest ${scored(high)}.`;
  const [before, last] = points.filter(({ score }) => score !== null).slice(-2) as [TrendPoint, TrendPoint];
  // The difference of the figures as printed, so that a reader's own subtraction agrees.
  const shown = ({ score }: TrendPoint): number => (Number.parseFloat(formatPercent(score)) || 0) / 100;
  const change = shown(last) - shown(before);
  const move = change === 0 ? "the same as" : `${change > 0 ? "up" : "down"} ${formatPoints(change)} from`;
  const lowest =
    formatPercent(low.score) === formatPercent(last.score)
      ? ` No ${by} scores lower.`
      : ` The lowest is ${by === "week" ? "the week " : ""}${scored(low)}.`;
  const few = last.rows < before.rows / 5 ? ` in only ${plural(last.rows, "row")}` : "";
  return `The last ${by}, ${label(last)}, scores ${formatPercent(last.score)}${few}, ${move} the one before.${ranked.length > 2 ? lowest : ""}`;
}
