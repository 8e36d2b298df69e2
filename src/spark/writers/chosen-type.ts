import type { DecimalMark } from "../../core/values/number.ts";
import { literal } from "../sql.ts";

// The type of a column that has only text, as `TypeChooser` chooses it. Spark reduces each value to its shape, of which
// a column has few, and the type follows from those.

const [INT64_DIGITS, MOST_DECIMAL_DIGITS] = [18, 38];
const NUMBER = String.raw`(?!-0(\.0+)?\z)-?(0|[1-9]\d*)(\.\d+)?`;
const MOMENT = String.raw`\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?Z?)?`;
/** Beside decimal commas, 4.123 is some thousands. */
const THOUSANDS = String.raw`-?[1-9]\d{0,2}\.\d{3}`;

const matches = (text: string, pattern: string): string => `${text} RLIKE ${literal(String.raw`\A(?:${pattern})\z`)}`;
const significant = (text: string): string => String.raw`btrim(regexp_replace(${text}, '[eE].*|\\D', ''), '0')`;

/**
 * `text`, `boolean`, a date with a 0 for each digit, or a number as `number:WHOLE_DIGITS:DECIMALS:TRAITS`. The traits are
 * `l` if it fits a long, `d` if a double keeps its digits, `z` if it ends in a zero, and `e` if it has an exponent.
 */
export function shapeOf(text: string, decimal: DecimalMark): string {
  const traits = {
    l: `try_cast(${text} AS BIGINT) IS NOT NULL`,
    d: `${significant(text)} = ${significant(`CAST(try_cast(${text} AS DOUBLE) AS STRING)`)}`,
    z: `endswith(${text}, '0')`,
    e: `contains(lower(${text}), 'e')`,
  };
  const number = [
    "'number'",
    String.raw`least(length(regexp_extract(${text}, '(\\d+)')), 99)`,
    String.raw`least(length(regexp_extract(${text}, '\\.(\\d+)')), 99)`,
    Object.entries(traits)
      .map(([trait, test]) => `if(${test}, '${trait}', '')`)
      .join("\n      || "),
  ];
  const cases = [
    `WHEN ${text} IS NULL THEN NULL`,
    `WHEN ${text} IN ('true', 'false') THEN 'boolean'`,
    ...(decimal === "," ? [`WHEN ${matches(text, THOUSANDS)} THEN 'text'`] : []),
    `WHEN ${matches(text, String.raw`${NUMBER}([eE][-+]?\d+)?`)} THEN concat_ws(':', ${number.join(", ")})`,
    `WHEN ${matches(text, MOMENT)} AND try_cast(${text} AS DATE) IS NOT NULL THEN translate(${text}, '123456789', '000000000')`,
  ];
  return `CASE ${cases.join("\n    ")} ELSE 'text' END`;
}

/** A type that gives back the very same text comes first. A declared number may be respelled to stay a number. */
function numberType(shapes: readonly string[], isDeclared: boolean): string {
  const numbers = shapes.map((shape) => {
    const [, digits, decimals, traits] = shape.split(":");
    return { digits: Number(digits), decimals: Number(decimals), has: (trait: string) => traits!.includes(trait) };
  });
  const all = (test: (number: (typeof numbers)[number]) => boolean): boolean => numbers.every(test);
  const isPlain = all(({ has }) => !has("e"));
  if (isPlain && all(({ has, decimals }) => has("l") && decimals === 0)) return "BIGINT";
  const fitsDouble = all(({ has }) => has("d"));
  // As JavaScript prints doubles, or as pandas does: 1.0 beside 1.25.
  const isShortest = (fewest: number): boolean =>
    all(({ has, decimals }) => decimals === fewest || (decimals > fewest && !has("z")));
  if (isPlain && fitsDouble && (isShortest(0) || isShortest(1))) return "DOUBLE";
  const scale = Math.max(...numbers.map(({ decimals }) => decimals));
  const precision = scale + Math.max(...numbers.map(({ digits }) => digits));
  const decimal =
    isPlain && precision <= MOST_DECIMAL_DIGITS
      ? `DECIMAL(${precision <= INT64_DIGITS ? INT64_DIGITS : MOST_DECIMAL_DIGITS}, ${scale})`
      : undefined;
  if (decimal && all(({ decimals }) => decimals === scale)) return decimal;
  if (!isDeclared) return "STRING";
  return fitsDouble ? "DOUBLE" : (decimal ?? "STRING");
}

/** Declared dates share a type however they are spelled. Others must be spelled alike. */
function dateType(shapes: readonly string[], isDeclared: boolean): string {
  const moments = shapes.filter((shape) => shape.includes(":"));
  if (moments.length === 0) return "DATE";
  if (shapes.length > 1 && !isDeclared) return "STRING";
  if (moments.every((shape) => shape.endsWith("Z"))) return "TIMESTAMP";
  return moments.some((shape) => shape.endsWith("Z")) ? "STRING" : "TIMESTAMP_NTZ";
}

/** `isDeclared`: the file or a `convert` step says that the values are no strings. */
export function typeOfShapes(shapes: readonly string[], isDeclared: boolean): string {
  const allStart = (start: string): boolean => shapes.length > 0 && shapes.every((shape) => shape.startsWith(start));
  if (allStart("number")) return numberType(shapes, isDeclared);
  if (allStart("0000")) return dateType(shapes, isDeclared);
  return allStart("boolean") ? "BOOLEAN" : "STRING";
}
