import { totalCount } from "../collections.ts";
import type { ValueCount } from "../profile/types.ts";
import { characterShape } from "../values/character-shape.ts";
import { readNumber } from "../values/number.ts";
import { presentShape, valueOf, type ValueReading } from "../values/reading.ts";
import type { Facet, Format, ValueDigest } from "./types.ts";

/** Yes and no are text here, since `Y` for `Yes` is a new value and no new type. */
export const KINDS = { integer: "numbers", number: "numbers", date: "dates", boolean: "text", text: "text" };

const MOST_FORMATS = 40;

/** A facet is left out where the value cannot show it, as 03/04/2024 shows no order. */
type Formats = Partial<Record<Facet, string | undefined>>;

function dateFormats(text: string): Formats {
  const [first = 0, second = 0] = /^(\d\d?)[-/.] ?(\d\d?)[-/.]/.exec(text)?.slice(1).map(Number) ?? [];
  return {
    kind: KINDS.date,
    // Padding, names, fractions of a second and an offset's sign all vary from one day to the next.
    dateLayout: text
      .replace(/(:\d\d)[.,]\d+/, "$1")
      .replace(/\d+/g, (digits) => (digits.length > 2 ? "9".repeat(digits.length) : "9"))
      .replace(/\p{L}+\.?/gu, "a")
      .replace(/\s+/g, " ")
      .replace("+", "-"),
    dateOrder: first > 12 ? "day first" : second > 12 ? "month first" : undefined,
  };
}

function numberFormats(text: string, { decimal }: ValueReading): Formats | undefined {
  const mark = readNumber(text, decimal) ? decimal : decimal === "." ? "," : ".";
  const number = readNumber(text, mark);
  if (!number) return undefined;
  return {
    kind: KINDS.number,
    fraction: Number.isInteger(number.value) ? "whole" : "fraction",
    decimalMark: number.decimals > 0 ? mark : undefined,
    thousandsMark: Math.abs(number.value) >= 1000 ? number.group : undefined,
    unit: (number.prefix + number.suffix).trim(),
    zeros: /^\d+$/.test(text) ? `${text.length}${/^0\d/.test(text) ? " padded" : ""}` : undefined,
  };
}

function textFormats(text: string): Formats {
  const [hasCapitals, hasSmall] = [/\p{Lu}/u.test(text), /\p{Ll}/u.test(text)];
  return {
    kind: KINDS.text,
    letterCase: hasCapitals ? (hasSmall ? "mixed case" : "capitals") : hasSmall ? "small letters" : undefined,
    shape: characterShape(text.replace(/\p{L}+/gu, "a")),
  };
}

function formatsOf(text: string, reading: ValueReading): Formats {
  const shape = presentShape(text, reading.decimal);
  if (shape === "date" || (reading.type === "date" && valueOf(text, reading) !== undefined)) return dateFormats(text);
  return numberFormats(text, reading) ?? (shape === "number" ? { kind: KINDS.number } : textFormats(text));
}

/** How these values are written, facet by facet. They come commonest first, and so do the formats. */
export function countFormats(values: readonly ValueCount[], reading: ValueReading): ValueDigest["formats"] {
  const facets = new Map<string, Map<string, Format>>();
  for (const { value, count } of values) {
    for (const [facet, format] of Object.entries(formatsOf(value, reading))) {
      if (format === undefined) continue;
      const formats = facets.get(facet) ?? facets.set(facet, new Map()).get(facet)!;
      (formats.get(format) ?? formats.set(format, { format, count: 0, example: value }).get(format)!).count += count;
    }
  }
  return Object.fromEntries(Array.from(facets, ([facet, formats]) => [facet, commonest([...formats.values()])]));
}

export const OTHER_FORMATS = "other formats";

function commonest(formats: Format[]): Format[] {
  const sorted = formats.toSorted((a, b) => b.count - a.count);
  const rest = sorted.splice(MOST_FORMATS);
  const count = totalCount(rest);
  return count > 0 ? [...sorted, { format: OTHER_FORMATS, count, example: rest[0]!.example }] : sorted;
}
