import type { Warning } from "../errors.ts";
import { quoted } from "../wording.ts";
import { chooseCentury } from "./century.ts";
import { type DateOrder, readKnownDate, startsWithDayOrMonth, twoDigitYearOf, withoutTime } from "./date.ts";
import type { DecimalMark } from "./number.ts";
import { type DateFormat, orderOf, TYPE_AGREEMENT } from "./types.ts";

/** What a recipe says of a column's dates. */
export interface DateSettings {
  dateFormat?: DateFormat | undefined;
  /** Two-digit years fall in the hundred years that start with this one. */
  centuryStart?: number | undefined;
}

/** How a column's dates are read, and what of that is a guess. */
export interface DateChoice {
  dateFormat: DateFormat;
  /** Its dates read in more than one order, and nothing says which. */
  isOrderGuessed: boolean;
  /** Its dates show this order. */
  isOrderShown?: true;
  /** Only for a column that has two-digit years. */
  centuryStart?: number | undefined;
  isCenturyGuessed?: boolean;
}

type OrderChoice = Pick<DateChoice, "dateFormat" | "isOrderGuessed" | "isOrderShown">;

const THREE_PAIRS = /^(\d\d)([-/.]) ?(\d\d)\2 ?(\d\d)\.?$/;
/** How many values the last pair must take to pass for a day. Year first is usual with hyphens, and rare without. */
const FEWEST_DAYS = { withHyphens: 3, without: 13, toBeSure: 20 };

const shown = (dateFormat: DateOrder): OrderChoice => ({ dateFormat, isOrderGuessed: false, isOrderShown: true });

/** Collects the days that a column writes, and chooses one order and one century for them all. */
export class DateSurvey {
  private readonly settings: DateSettings;
  private readonly decimal: DecimalMark;
  private readonly days = new Set<string>();
  private hasHalfDays = false;

  constructor(settings: DateSettings, decimal: DecimalMark) {
    this.settings = settings;
    this.decimal = decimal;
  }

  /** Takes trimmed text. */
  add(text: string): void {
    // These start with their century, unless they are like 240131.
    if (/^\d{4}/.test(text) && !(this.settings.dateFormat === "year-first" && /^\d{6}\b/.test(text))) return;
    const day = withoutTime(text);
    this.hasHalfDays ||= /[ap]m$/i.test(text);
    if (this.days.has(day)) return;
    if ((["day-first", "month-first", "year-first"] as const).some((order) => readKnownDate(day, order)))
      this.days.add(day);
  }

  choose(): DateChoice {
    const { dateFormat, centuryStart } = this.settings;
    const order = dateFormat ? { dateFormat, isOrderGuessed: false } : this.chooseOrder();
    const years = new Set([...this.days].flatMap((day) => twoDigitYearOf(day, orderOf(order.dateFormat)) ?? []));
    if (centuryStart !== undefined) return { ...order, centuryStart };
    return years.size > 0 ? { ...order, ...chooseCentury(years) } : order;
  }

  private chooseOrder(): OrderChoice {
    const texts = [...this.days].filter(startsWithDayOrMonth);
    const [days = 0, months = 0, years = 0] = (["day-first", "month-first", "year-first"] as const).map(
      (order) => texts.filter((text) => readKnownDate(text, order)).length,
    );
    const isAmerican =
      this.decimal === "." && (this.hasHalfDays || texts.some((text) => /^\d\/|^\d\d\/\d\//.test(text)));
    const yearLast: OrderChoice =
      days === months
        ? { dateFormat: isAmerican && days > 0 ? "month-first" : "day-first", isOrderGuessed: days > 0 }
        : shown(days > months ? "day-first" : "month-first");
    const most = Math.max(days, months);
    return years > 0 && years >= TYPE_AGREEMENT * most
      ? weighYearFirst(texts, yearLast, most < TYPE_AGREEMENT * years)
      : yearLast;
  }
}

/** Read year first, the dates are a series of months, quarters or years that runs over several years. */
function isMonthlyYearFirst(pairs: readonly RegExpExecArray[]): boolean {
  const dates = pairs.map((parts) => ({ year: Number(parts[1]), month: Number(parts[3]), day: Number(parts[4]) }));
  const months = [...new Set(dates.map(({ year, month }) => 12 * year + month))].toSorted((a, b) => a - b);
  const steps = months.slice(1).map((month, at) => month - months[at]!);
  const step = steps.reduce((least, each) => Math.min(least, each), Infinity);
  const isEven = steps.length > 2 && steps.filter((each) => each === step).length >= 0.75 * steps.length;
  if (!isEven || dates.every(({ year }) => year === dates[0]!.year)) return false;
  // The days of one month also read as a series of years, so such a series must stand on a year's first or last day.
  if (step >= 12) return dates.every(({ month, day }) => (month === 1 && day === 1) || (month === 12 && day === 31));
  return dates.every(({ day }) => day === dates[0]!.day) || dates.every(({ day }) => day >= 28);
}

/** 24-01-31 reads both ways round. The day is then the end that takes more values, since days change faster than years. */
function weighYearFirst(texts: readonly string[], yearLast: OrderChoice, readsMore: boolean): OrderChoice {
  const pairs = texts.map((text) => THREE_PAIRS.exec(text)).filter((parts) => parts !== null);
  const [firsts = [], middles = [], lasts = []] = [1, 3, 4].map((at) => [
    ...new Set(pairs.map((parts) => Number(parts[at]))),
  ]);
  if (readsMore && firsts.some((first) => first === 0 || first > 31) && 2 * lasts.length > firsts.length)
    return shown("year-first");
  if (isMonthlyYearFirst(pairs)) return { dateFormat: "year-first", isOrderGuessed: true };
  // A series of months or years stands on the first or the last day of each.
  const marksPeriods =
    firsts.every((first) => first === 1 || first >= 28) || (firsts.length > 1 && middles.join() === "1");
  if (marksPeriods) return yearLast;
  const hasHyphens = pairs.every((parts) => parts[2] === "-");
  const isLastFaster = lasts.length > 2 * firsts.length;
  if (isLastFaster && hasHyphens && lasts.length >= FEWEST_DAYS.toBeSure) return shown("year-first");
  if (isLastFaster && lasts.length >= (hasHyphens ? FEWEST_DAYS.withHyphens : FEWEST_DAYS.without))
    return { dateFormat: "year-first", isOrderGuessed: true };
  const isInDoubt = isLastFaster || (hasHyphens && lasts.length >= firsts.length);
  return isInDoubt ? { dateFormat: yearLast.dateFormat, isOrderGuessed: true } : yearLast;
}

export const describeCentury = (centuryStart: number): string => `${centuryStart} to ${centuryStart + 99}`;

/** One warning for each guess that was made about the dates of the column `name`. */
export function guessWarnings(name: string, choice: DateChoice): Warning[] {
  return [
    choice.isOrderGuessed && {
      code: "date-order",
      message: `The dates in ${quoted(name)} can be read either way, and were read ${choice.dateFormat}. Set its dateFormat to be sure.`,
    },
    choice.isCenturyGuessed && {
      code: "date-century",
      message: `The two-digit years in ${quoted(name)} were read as ${describeCentury(choice.centuryStart!)}, which is a guess. Set its centuryStart to be sure.`,
    },
  ].flatMap((warning) => warning || []);
}
