import { holdsCompactDates } from "./compact-dates.ts";
import { type DateChoice, type DateSettings, DateSurvey } from "./date-survey.ts";
import { WHOLE_TO_ONE_LIST } from "./decimal.ts";
import { type DecimalMark, readNumber } from "./number.ts";
import { isNumberType, presentShape, type ValueReading } from "./reading.ts";
import { type ColumnType, countShapes, TYPE_AGREEMENT, typeOf } from "./types.ts";
import { placeholderTest } from "../profile/placeholders.ts";

/** What is known of a column before its values are seen. */
export interface ColumnHints extends DateSettings {
  name?: string;
  type?: ColumnType | undefined;
  /** What an earlier pass over the whole column chose. */
  dates?: DateChoice;
  decimal: DecimalMark;
}

export type InferredReading = ValueReading & DateChoice;

function commonest(counts: Map<string, number>): string | undefined {
  return [...counts].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}

function unitOf(
  texts: readonly string[],
  counts: readonly number[],
  decimal: DecimalMark,
): Pick<ValueReading, "prefix" | "suffix"> {
  const units = new Map<string, number>();
  texts.forEach((text, at) => {
    const { prefix = "", suffix = "" } = (/^[-\d.,]*$/.test(text) ? null : readNumber(text, decimal)) ?? {};
    if (prefix || suffix) units.set(`${prefix}\n${suffix}`, (units.get(`${prefix}\n${suffix}`) ?? 0) + counts[at]!);
  });
  const [prefix = "", suffix = ""] = commonest(units)?.split("\n") ?? [];
  return { prefix, suffix };
}

export function surveyDates(texts: readonly string[], hints: ColumnHints): DateSurvey {
  const survey = new DateSurvey(hints, hints.decimal);
  for (const text of texts) survey.add(text);
  return survey;
}

/** The file's mark, unless the column holds values that only the other one reads, and none that only the file's does. */
export function decimalOf(texts: readonly string[], counts: readonly number[], usual: DecimalMark): DecimalMark {
  const other = usual === "." ? "," : ".";
  const marked = texts.filter((text) => /\d[.,]\d/.test(text) && text.length < 30).slice(0, 2000);
  const onlyReadBy = (mark: DecimalMark, not: DecimalMark): number =>
    marked.filter((text) => readNumber(text, mark) && !readNumber(text, not)).length;
  const telling = onlyReadBy(other, usual);
  // One odd value among many amounts such as 1,200 is a slip, and no reason to divide the rest by a thousand.
  if (telling <= marked.length / 50 || onlyReadBy(usual, other) > 0) return usual;
  const cellsLike = (pattern: RegExp): number =>
    texts.reduce((sum, text, at) => sum + (pattern.test(text) ? (counts[at] ?? 1) : 0), 0);
  return other === "," && WHOLE_TO_ONE_LIST * cellsLike(/\d,\d/) < cellsLike(/^\d+$/) ? usual : other;
}

/** How to read a column, from its distinct values and how often each occurs. */
export function inferReading(texts: readonly string[], counts: readonly number[], hints: ColumnHints): InferredReading {
  const decimal = decimalOf(texts, counts, hints.decimal);
  let { type } = hints;
  if (type === undefined && (hints.dateFormat || holdsCompactDates(hints.name ?? "", texts))) type = "date";
  if (type === undefined) {
    const shapes = countShapes([], decimal);
    const isPlaceholder = placeholderTest(texts, counts);
    // Well before this many cells are text, no other type can win.
    const decisive = 2 * (1 - TYPE_AGREEMENT) * counts.reduce((sum, count) => sum + count, 0);
    for (let at = 0; at < texts.length && shapes.text <= decisive; at++) {
      const text = texts[at]!;
      const shape = presentShape(text, decimal);
      // "unknown" among numbers is a gap in disguise, and no sign of a text column.
      if (shape !== "text" || !isPlaceholder(text)) shapes[shape] += counts[at]!;
    }
    type = typeOf(shapes);
  }
  const order =
    type === "date"
      ? (hints.dates ?? surveyDates(texts, hints).choose())
      : { dateFormat: hints.dateFormat ?? "day-first", isOrderGuessed: false };
  return {
    type,
    decimal,
    ...order,
    ...(isNumberType(type) ? unitOf(texts, counts, decimal) : { prefix: "", suffix: "" }),
  };
}
