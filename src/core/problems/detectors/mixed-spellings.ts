import { tally, totalCount } from "../../collections.ts";
import { NOT_ISO_DATE_PATTERN } from "../../filter/wording.ts";
import { type Conversion, converted } from "../../values/convert.ts";
import { withoutTime } from "../../values/date.ts";
import { readNumber } from "../../values/number.ts";
import { isNumberType, type ValueReading } from "../../values/reading.ts";
import { TYPE_AGREEMENT } from "../../values/types.ts";
import { quoted } from "../../wording.ts";
import { type ColumnValues, tidied } from "../column-values.ts";
import type { Suspicion } from "../problem.ts";
import { cellsOf, fixBy, replacing, suchAs } from "../wording.ts";

/** For each type, a name for the way in which a value is spelled. Undefined for one that any way would spell alike. */
const SPELLINGS: Record<Conversion, (text: string, reading: ValueReading) => string | undefined> = {
  date: (text) =>
    withoutTime(text)
      .replaceAll(/\p{L}+\.?/gu, "a")
      .replaceAll(/\d+/g, (digits) => (digits.length > 2 ? "Y" : "9"))
      .replaceAll("9a", "9"),
  number(text, { decimal }) {
    const number = readNumber(text, decimal);
    return number && Math.abs(number.value) >= 10_000 && !/e/i.test(text) ? number.group : undefined;
  },
  boolean: (text) =>
    /^[01]$/.test(text)
      ? "1"
      : /^(true|false)$/i.test(text)
        ? "true"
        : /^[yn]/i.test(text)
          ? `y${text.length > 1}`
          : "t",
};
const PLAIN: Record<Conversion, string> = { date: "Y-9-9", number: "", boolean: "true" };
const NOUNS = { date: "dates", number: "numbers", boolean: "yes and no" };

/** Dates, numbers or truth values that one column spells in several ways. */
export function mixedSpellings({ name, profile, values, total }: ColumnValues): Suspicion[] {
  const { type } = profile.reading;
  const to = isNumberType(type) ? "number" : type === "date" ? "date" : "boolean";
  const reading = { ...profile.reading, type: to } as const;
  const spellingOf = (text: string): string | undefined =>
    converted(text, to, reading) === undefined ? undefined : SPELLINGS[to](text, reading);
  if (to === "boolean" && values.length > 20) return [];
  const spellings = tally(values.slice(0, 5000).concat(values.slice(5000).slice(-5000)), spellingOf);
  if (spellings.length < 2 || (to === "boolean" && totalCount(spellings) < TYPE_AGREEMENT * total)) return [];
  const usual = spellings[0]!.value;
  const usualValues = values.filter(({ value }) => spellingOf(value) === usual).slice(0, 4);
  const inUsualWords = (text: string): string | undefined =>
    usualValues.find(({ value }) => converted(value, to, reading) === converted(text, to, reading))?.value;
  const isPlain = usual === PLAIN[to] && (to !== "number" || reading.decimal + reading.prefix + reading.suffix === ".");
  const isAmbiguous = to === "date" && reading.isOrderGuessed;
  const lacksCentury = to === "date" && spellings.some(({ value }) => !value.includes("Y"));
  return [
    {
      // Converting rewrites the usual spelling too, unless that is the plain one already.
      confidence: isPlain && !isAmbiguous && !lacksCentury && to !== "boolean" ? "likely" : "possible",
      judge(text) {
        const own = spellingOf(tidied(text));
        if (own === undefined || own === usual) return undefined;
        return {
          suggestion: to === "boolean" ? inUsualWords(text) : isAmbiguous ? undefined : converted(text, to, reading),
        };
      },
      explain: (cells, examples) => ({
        message: `${cellsOf(cells, name, "writes", "write")} ${NOUNS[to]} otherwise than ${quoted(usualValues[0]!.value)}, such as ${suchAs(examples.map(({ value, count }) => ({ value, count })))}.${isPlain || to === "boolean" ? "" : ` The fix writes the whole column ${to === "date" ? "as year-month-day" : "as plain numbers"}.`}`,
        fix:
          to === "boolean"
            ? replacing(name, examples)
            : fixBy({
                op: "convert",
                column: name,
                to,
                ...(isPlain && to === "date" && { where: [{ column: name, matches: NOT_ISO_DATE_PATTERN }] }),
              }),
        rule: null,
      }),
    },
  ];
}
