import { sumOf } from "../../gaps/completeness.ts";
import { characterShape } from "../../values/character-shape.ts";
import { monthOf } from "../../values/date.ts";
import { bothSides, type NumberDigest, type OldAndNew } from "../types.ts";

// Some values differ in every delivery, and for that reason alone are no finding.

const PERIOD_NAME =
  /(^|[\W_])(year|yr|fy|quarter|qtr|month|week|wk|day|weekday|date|period|timestamp|epoch|batch|año|mes|année|mois|jahr|monat)$/i;

/** Such as `fiscal_year` or `reportMonth`. `sales_per_day` is an amount. */
export const isNamedAsPeriod = (name: string): boolean => {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2");
  return PERIOD_NAME.test(words) && !/(\/|(^|[\W_])per[\W_])\w+$/i.test(words);
};

function serialFormOf(label: string): string | undefined {
  if (monthOf(label) > 0 || /^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?$/i.test(label)) return "period";
  if (/^[\da-f-]{7,}$/i.test(label)) return "hash";
  return /\d/.test(label) ? `${/^\D*/.exec(label)![0]} ${characterShape(label)}` : undefined;
}

/** Tests whether a label goes on from these, as `B-1042` does from `B-1041`, or `April` from `March`. */
export function continuesSeries(labels: readonly string[]): (label: string) => boolean {
  const forms = new Set(labels.map(serialFormOf));
  forms.delete(undefined);
  return (label) => forms.has(serialFormOf(label));
}

const LEAST_TURNOVER = 10;

/** Customers or towns come and go: many have left, about as many have arrived, and the two look alike. */
export function turnsOver(gone: readonly string[], come: readonly string[]): boolean {
  const isWithin = (factor: number, a: number, b: number): boolean => Math.max(a, b) <= factor * Math.min(a, b);
  const meanLength = (labels: readonly string[]): number => labels.join("").length / labels.length;
  return (
    Math.min(gone.length, come.length) >= LEAST_TURNOVER &&
    isWithin(3, gone.length, come.length) &&
    isWithin(1.5, meanLength(gone), meanLength(come))
  );
}

/** A counter keeps its pace within this factor, where a change of unit multiplies it. */
const PACE = 4;
/** From here on, two or three neighbouring numbers are years or batches, and not the points of a scale. */
const FIRST_YEAR = 1900;

function traitsOf({ values, counts, isOrdered }: NumberDigest, present: number) {
  const [first, last, cells] = [values[0]!, values.at(-1)!, sumOf(counts)];
  let [passed, unevenness] = [0, 0];
  values.forEach((value, at) => {
    const middle = (passed + counts[at]! / 2) / cells;
    unevenness = Math.max(unevenness, Math.abs(middle - (value - first + 0.5) / (last - first + 1)));
    passed += counts[at]!;
  });
  const isEven = values.every(Number.isInteger) && unevenness <= 0.1 + 1.5 / Math.sqrt(cells);
  const span = last - first;
  return { first, last, span, step: span / present, isOrdered, isEven, isUnique: values.length >= 0.95 * cells };
}

/** Batch and serial numbers, counted times and running totals, which go on where the old delivery stopped or grow with its rows. */
export function numbersMoveOn(numbers: OldAndNew<NumberDigest>, present: OldAndNew<number>): boolean {
  const [old, next] = [traitsOf(numbers.old, present.old), traitsOf(numbers.new, present.new)];
  if ([old, next].every(({ span, first }) => Number.isInteger(first) && span <= (first >= FIRST_YEAR ? 2 : 0)))
    return Math.abs(next.first - old.first) <= Math.max(1, old.first / 10);
  const isAlike = (trait: "span" | "step"): boolean => {
    const sizes = bothSides({ old, new: next }, (side) => side[trait]);
    return sizes.new <= PACE * sizes.old && sizes.old <= PACE * sizes.new;
  };
  const slack = Math.min(old.span, next.span) / 20;
  const areApart = next.first >= old.last - slack || old.first >= next.last - slack;
  return (
    (isAlike("span") || isAlike("step")) &&
    [old, next].every(({ isOrdered, isEven, isUnique }) =>
      areApart ? isOrdered || isEven : isEven && (isOrdered || isUnique),
    )
  );
}
