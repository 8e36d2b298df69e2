import { totalCount } from "../../collections.ts";
import type { ValueCount } from "../../profile/types.ts";
import { WeightedValues } from "../../profile/weighted-values.ts";
import { unitChange } from "../../steps/unit-change.ts";
import { readNumber } from "../../values/number.ts";
import { TYPE_AGREEMENT } from "../../values/types.ts";
import { listed, quoted } from "../../wording.ts";
import { type ColumnValues, tidied } from "../column-values.ts";
import { differsInCapitals } from "../likeness.ts";
import { NO_SUGGESTION, type Suspicion } from "../problem.ts";
import { cellsOf, fixBy, suchAs } from "../wording.ts";

/** A number, and a currency before it or one word or sign after it. */
const AMOUNT = /^(\p{Sc} ?)?([-+]?\d[\d.,]*(?<![.,]))( ?(?:\p{L}{1,12}\.?|[%‰\p{Sc}]))?$/u;
/** A unit with this share of the cells is how the column is written. */
const USUAL = 0.8;
/** Rarer ones are typos, unless they only respell the usual unit. */
const LEAST_CELLS = 3;

interface Unit extends ValueCount {
  before: string;
  after: string;
  numbers: Map<number, number>;
}

const bare = (unit: string): string => unit.toLowerCase().replaceAll(/[\s.]/g, "");

function unitsOf({ values, profile }: ColumnValues): Unit[] {
  const units = new Map<string, Unit>();
  for (const { value: text, count } of values) {
    const [, before = "", digits = "", after = ""] = AMOUNT.exec(text) ?? [];
    const number = readNumber(digits, profile.reading.decimal)?.value;
    if (number === undefined) continue;
    const value = before + after;
    const unit = units.get(value) ?? { value, count: 0, before, after, numbers: new Map<number, number>() };
    unit.count += count;
    unit.numbers.set(number, (unit.numbers.get(number) ?? 0) + count);
    units.set(value, unit);
  }
  return [...units.values()].toSorted((a, b) => b.count - a.count);
}

/** Whether the amounts in a unit are of the size of those in the usual one, as they would not be after a conversion. */
function isOnScale(unit: Unit, usual: Unit): boolean {
  const [median, others] = [WeightedValues.of(unit.numbers).quantile(0.5), WeightedValues.of(usual.numbers)];
  return median >= others.quantile(0.05) && median <= others.quantile(0.95);
}

/** One unit has a word and an abbreviation. Two of either, such as mg and ml, are two units. */
function mayBeOneUnit(units: readonly Unit[]): boolean {
  const stems = [...new Set(units.map(({ value }) => bare(value).replace(/(?<=..)s$/, "")))];
  const [first = "", second] = stems.toSorted((a, b) => a.length - b.length);
  return (
    second === undefined || (stems.length === 2 && first[0] === second[0] && first.length <= 3 && second.length > 3)
  );
}

/** Amounts of one column whose unit is spelled in several ways, or is only sometimes there. */
export function mixedUnits(column: ColumnValues): Suspicion[] {
  const { name, total } = column;
  const [usual, ...rest] = unitsOf(column);
  if (!usual || totalCount([usual, ...rest]) < TYPE_AGREEMENT * total) return [];
  const respells = (unit: Unit): boolean => bare(unit.value) === bare(usual.value);
  // "1 day" beside "2 days" is grammar, and 12A beside 12 is a house number or a grade.
  const isSingular = ({ numbers }: Unit): boolean => numbers.size === 1 && numbers.has(1);
  const others = rest.filter(
    (unit) => respells(unit) || (unit.count >= LEAST_CELLS && !isSingular(unit) && !/^\p{L}$/u.test(unit.value)),
  );
  if (others.length === 0 || /^(st|nd|rd|th|\p{Lu})$/u.test(usual.value)) return [];
  const named = [usual, ...others].filter(({ value }) => value !== "");
  const isSame = others.every(respells) || (mayBeOneUnit(named) && others.every((unit) => isOnScale(unit, usual)));
  const target = usual.count >= USUAL * total || others.every(respells) ? usual : { value: "", before: "", after: "" };
  const odd = [...(isSame ? [usual] : []), ...others].filter(({ value }) => value !== target.value || !isSame);
  const oddValues = new Set(odd.map(({ value }) => value));
  const spellings = listed(
    [usual, ...others].map(({ value }) => (value ? quoted(value.trim()) : "none")),
    others.length + 1,
    4,
  );
  // Among bare numbers, a word is there to mark an exception ("6 months" among ages), unless the column is named for it.
  const nameWords = name.toLowerCase().split(/\P{L}+/u);
  const marksException = ({ value }: Unit): boolean =>
    usual.value === "" && /\p{L}/u.test(value) && !nameWords.includes(bare(value));
  // Two words may be two units whatever their amounts are, and a number alone may be in any.
  const isSure = others.every(respells)
    ? !others.some(({ value }) => differsInCapitals(value, usual.value))
    : isSame && target.value === "" && !others.some(marksException);
  return [
    {
      confidence: isSure ? "likely" : "possible",
      judge(text) {
        const [, before = "", digits, after = ""] = AMOUNT.exec(tidied(text)) ?? [];
        if (digits === undefined || !oddValues.has(before + after)) return undefined;
        return isSame ? { suggestion: target.before + digits + target.after } : NO_SUGGESTION;
      },
      explain: (cells, examples) => ({
        message: isSame
          ? `${quoted(name)} writes its unit in several ways (${spellings}), such as ${suchAs(examples.slice(0, 1))}.`
          : `${cellsOf(cells, name, "has", "have")} another unit than most (${spellings}), such as ${suchAs(examples)}.`,
        fix: isSame ? fixBy({ op: "replaceText", column: name, ...unitChange(odd, target) }) : null,
        rule: isSame && target.value === "" ? { check: "type", column: name, type: "number" } : null,
      }),
    },
  ];
}
