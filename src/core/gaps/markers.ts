import type { Cell } from "../table/table.ts";
import type { DecimalMark } from "../values/number.ts";
import { type ColumnType, countShapes, TYPE_AGREEMENT, typeOf } from "../values/types.ts";

const SPREADSHEET_ERRORS = ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

/** Mean "missing" in any column. */
export const PLAIN_MARKERS = ["null", "NULL", "N/A", "n/a", "#N/A", "\\N", "<NA>", "?", ...SPREADSHEET_ERRORS];

/** Markers only in formats where NaN cannot be a number. */
const NAN_MARKERS = ["NaN", "nan"];

/** Mean "missing" among numbers and dates, but may be real values among text. */
export const AMBIGUOUS_MARKERS = ["NA", "None", "-", "--", "–", ".", "..", ":", "*", "**", "***"];

/** Every character that `String.prototype.trim` removes, so that bytes can be trimmed the same way. */
export const WHITE_SPACE = [
  ..."\t\n\v\f\r \u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF",
];

/** The definition of a missing cell. The scanner's byte matcher is tested against it. */
export function isMissing(cell: Cell, markers: readonly string[]): boolean {
  const text = cell?.trim() ?? "";
  return text === "" || markers.includes(text);
}

/** A list as the user gave it, in the form that cells are compared with. */
export const tidyMarkers = (markers: readonly string[]): string[] =>
  [...new Set(markers.map((marker) => marker.trim()))].filter((marker) => marker !== "");

export interface ColumnDefaults {
  type: ColumnType;
  markers: string[];
}

export interface SampleReading {
  decimal: DecimalMark;
  nanIsNumber: boolean;
  /** For each column, the ambiguous markers that it is known to hold outside the sample. */
  alsoHolds?: readonly (readonly string[])[];
  /** For each column, the markers that the recipe gives it, which are no evidence of its type. */
  ownMarkers?: readonly (readonly string[] | undefined)[];
}

/** `NA` among `MZ` and `ZA` is one more code. */
export function fitsAsCode(marker: string, values: readonly string[]): boolean {
  const isCode = (text: string): boolean => text.length === marker.length && /^[A-Z][A-Z\d]+$/.test(text);
  return isCode(marker) && values.filter(isCode).length > values.length / 2;
}

/** Each column's type and default markers, judged from sample rows. */
export function columnDefaults(
  sample: readonly (readonly Cell[])[],
  columnCount: number,
  { decimal, nanIsNumber, alsoHolds, ownMarkers }: SampleReading,
): ColumnDefaults[] {
  const everywhere = nanIsNumber ? PLAIN_MARKERS : [...PLAIN_MARKERS, ...NAN_MARKERS];
  const noEvidence = new Set(["", ...PLAIN_MARKERS, ...NAN_MARKERS, ...AMBIGUOUS_MARKERS]);
  const usedAmongNumbers = new Set<string>();

  const columns = Array.from({ length: columnCount }, (_, column) => {
    const cells = sample.map((row) => row[column]?.trim() ?? "");
    const own = ownMarkers?.[column];
    const values = cells.filter((text) => !noEvidence.has(text) && !own?.includes(text));
    const shapes = countShapes(values, decimal);
    const numeric = values.length - shapes.text - shapes.boolean >= TYPE_AGREEMENT * values.length;
    if (numeric && values.length > 0) {
      for (const text of [...cells, ...(alsoHolds?.[column] ?? [])])
        if (noEvidence.has(text)) usedAmongNumbers.add(text);
    }
    return { type: typeOf(shapes), numeric, values };
  });

  return columns.map(({ type, numeric, values }) => ({
    type,
    markers: [
      ...everywhere,
      ...AMBIGUOUS_MARKERS.filter((marker) => numeric || (usedAmongNumbers.has(marker) && !fitsAsCode(marker, values))),
    ],
  }));
}

/** For a column of which only the type is known. */
export const defaultMarkers = (type: ColumnType, nanIsNumber: boolean): string[] =>
  columnDefaults([[type === "text" || type === "boolean" ? "text" : "1"]], 1, { decimal: ".", nanIsNumber })[0]!
    .markers;
