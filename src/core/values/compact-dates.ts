import { isPlaceholder } from "../profile/placeholders.ts";
import { isoWeekText, readKnownDate } from "./date.ts";
import { DAY_MS, HOUR_MS } from "./time-units.ts";
import { type DateFormat, isCounted, TYPE_AGREEMENT } from "./types.ts";

const COMPACT = /^(?:18|19|20)\d{4}(?:\d\d){0,4}(?:\.0)?$/;
/** What stands for "none" or "never" among such dates, and so says nothing of the column. */
const FILLER = /^(?:-?0+|-1|-?9+|99991231\d*|0?0?0?10101|[23]9991231)(?:\.0)?$/;
const TIME_WORD =
  /(?<!up|vali|candi|man)date|updated|time|datum|fecha|stamp|yyyy|ymd|(?:^| )(?:day|month|hour|period|dt|dob|data|dia|jour|tag|at|on)(?: |$)/;
const NUMBER_WORD =
  /(?:^| )(?:\w*(?:nummer|number|code)|id|key|no|nr|num|numero|ref|reference|serial|sku|invoice|order|ticket|account|phone|amount|price|total|cost|revenue|sales|salary|balance|budget|count|population|importe|valor|betrag|montant)s?(?: |$)/;
/** With fewer distinct values, a number is a valid date by chance too often. */
const FEWEST_UNNAMED = 3;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}]+/gu, " ")
    .toLowerCase();

/**
 * Whether a column of digits holds dates such as 20240131 or 2024013105. Ids and amounts give themselves away by their
 * heading, by values that are no dates, or by counting on past the end of a month.
 */
export function holdsCompactDates(name: string, texts: readonly string[]): boolean {
  if (!texts.slice(0, 100).some((text) => COMPACT.test(text))) return false;
  const isNamedTime = TIME_WORD.test(wordsOf(name));
  if (!isNamedTime && NUMBER_WORD.test(wordsOf(name))) return false;
  const values = [...new Set(texts)].filter((text) => !FILLER.test(text) && !isPlaceholder(text));
  const dates = values.filter((text) => COMPACT.test(text) && readKnownDate(text, "day-first"));
  if (dates.length === 0 || dates.length < TYPE_AGREEMENT * values.length) return false;
  if (isNamedTime) return true;
  const numbers = new Set(dates.map(Number));
  if (values.some((text) => !numbers.has(Number(text)) && numbers.has(Number(text) - 1))) return false;
  // 202401 to 202412 could be a counter. A step from December to January could not.
  const areMonths = [...numbers].every((number) => number < 1e6);
  const turnsYear = [...numbers].some((number) => number % 100 === 12 && numbers.has(number + 89));
  return numbers.size >= FEWEST_UNNAMED && (!areMonths || turnsYear);
}

const DIGITS = /^(\d{8}|\d{6})(?:([T _-]?)(\d\d(?:\d\d){0,2}))?(Z|\.0)?$/;
const WEEK = /^\d{4}([- ]?)W\d\d(-?\d)?$/;
const UNITS_BY_CLOCK_DIGITS: Record<number, number> = { 0: DAY_MS, 2: HOUR_MS, 4: 60_000, 6: 1000 };

function longestMatch(pattern: RegExp, examples: readonly string[]): RegExpExecArray | undefined {
  const matches = examples.map((text) => pattern.exec(text));
  return matches.includes(null) ? undefined : matches.toSorted((a, b) => b![0].length - a![0].length)[0]!;
}

/** Writes a time as these compact dates or ISO weeks are written. Undefined for any other spelling. */
export function compactWriter(examples: readonly string[], format: DateFormat): ((time: number) => string) | undefined {
  const week = longestMatch(WEEK, examples);
  if (week) {
    const [, separator, day] = week;
    return (time) => {
      // Weeks are read as their Mondays, so the nearest is the one that holds the time three and a half days later.
      const [year, number, weekday] = isoWeekText(time + (day ? 0.5 : 3.5) * DAY_MS).split("-");
      return year! + separator + number + (day ? day.slice(0, -1) + weekday : "");
    };
  }
  const digits = isCounted(format) ? undefined : longestMatch(DIGITS, examples);
  if (!digits) return undefined;
  const [, day, separator = "", clock = "", ending = ""] = digits;
  const unit = UNITS_BY_CLOCK_DIGITS[clock.length]!;
  const isMonth = day!.length === 6 && format !== "year-first";
  return (time) => {
    const all = new Date(isMonth ? time + 15 * DAY_MS : Math.round(time / unit) * unit)
      .toISOString()
      .replace(/\D/g, "");
    const date = isMonth ? all.slice(0, 6) : all.slice(8 - day!.length, 8);
    return date + separator + all.slice(8, 8 + clock.length) + ending;
  };
}
