import { placeholderTest } from "../profile/placeholders.ts";
import type { Cell } from "../table/table.ts";
import type { DecimalMark } from "../values/number.ts";
import { type ColumnType, countShapes, shapeOf, TYPE_AGREEMENT, typeOf } from "../values/types.ts";
import { trimBlanks } from "../values/white-space.ts";
import { AMBIGUOUS_MARKERS, isPlainGap, NAN_MARKERS, PLAIN_MARKERS, RARE_MARKERS, scopeOf } from "./spellings.ts";

/** The definition of a missing cell. The scanner's byte matcher is tested against it. */
export function isMissing(cell: Cell, markers: readonly string[]): boolean {
  const text = trimBlanks(cell ?? "");
  return text === "" || markers.includes(text);
}

/** A list as the user gave it, in the form that cells are compared with. */
export const tidyMarkers = (markers: readonly string[]): string[] =>
  [...new Set(markers.map(trimBlanks))].filter((marker) => marker !== "");

export interface ColumnDefaults {
  type: ColumnType;
  markers: string[];
}

export interface SampleReading {
  decimal: DecimalMark;
  nanIsNumber: boolean;
  /** For each column, the ambiguous and rare markers that it is known to hold outside the sample. */
  alsoHolds?: readonly (readonly string[])[];
  /** For each column, the markers that the recipe gives it, which are no evidence of its type. */
  ownMarkers?: readonly (readonly string[] | undefined)[];
}

/** `NA` among `MZ` and `ZA` is one more code. */
function fitsAsCode(marker: string, values: readonly string[]): boolean {
  const isCode = (text: string): boolean => text.length === marker.length && /^[A-Z][A-Z\d]+$/.test(text);
  return isCode(marker) && values.filter(isCode).length > values.length / 2;
}

interface Evidence {
  type: ColumnType;
  /** It holds numbers or dates, or nothing but markers. */
  numeric: boolean;
  values: string[];
  /** The default markers among its cells, whether or not they count there. */
  held: Set<string>;
}

function evidenceOf(cells: readonly string[], decimal: DecimalMark): Evidence {
  const held = new Set(cells.filter(scopeOf));
  // Beside a lone point, the codes of Stata and SAS are gaps even in a column that has no number.
  const isGap = (text: string): boolean =>
    isPlainGap(text) || AMBIGUOUS_MARKERS.includes(text) || (held.has(".") && text.startsWith("."));
  const values = cells.filter((text) => text !== "" && !(held.has(text) && isGap(text)));
  let shapes = countShapes(values, decimal);
  let votes = values.length;
  // Placeholders have no vote, unless there is nothing but text.
  if (shapes.text > 0 && shapes.text < votes) {
    const counts = new Map<string, number>();
    for (const text of values) counts.set(text, (counts.get(text) ?? 0) + 1);
    const isPlaceholder = placeholderTest([...counts.keys()], [...counts.values()]);
    const voters = values.filter((text) => !isPlaceholder(text) || shapeOf(text, decimal) !== "text");
    [shapes, votes] = [countShapes(voters, decimal), voters.length];
  }
  return {
    type: typeOf(shapes),
    numeric: votes - shapes.text - shapes.boolean >= TYPE_AGREEMENT * votes,
    values,
    held,
  };
}

/** Each column's type and default markers, judged from sample rows. */
export function columnDefaults(
  sample: readonly (readonly Cell[])[],
  columnCount: number,
  { decimal, nanIsNumber, alsoHolds, ownMarkers }: SampleReading,
): ColumnDefaults[] {
  const common = [...PLAIN_MARKERS, ...NAN_MARKERS, ...AMBIGUOUS_MARKERS];
  const usedAmongNumbers = new Set<string>();

  const columns = Array.from({ length: columnCount }, (_, column) => {
    const own = ownMarkers?.[column];
    const cells = sample
      .map((row) => trimBlanks(row[column] ?? ""))
      .filter((text) => scopeOf(text) || !own?.includes(text));
    const evidence = evidenceOf(cells, decimal);
    const { numeric, values, held } = evidence;
    for (const marker of alsoHolds?.[column] ?? []) held.add(marker);
    if (numeric && values.length > 0) for (const marker of held) usedAmongNumbers.add(marker);
    return evidence;
  });

  return columns.map(({ type, numeric, values, held }) => {
    const counts = (marker: string): boolean => {
      const scope = scopeOf(marker);
      // Among single digits an x is one more mark, such as a check digit.
      if (marker === "x" && values.every((text) => /^(-?\d|x)$/.test(text))) return false;
      // Among codes, or as most of a column, an x is a value.
      if (scope === "numeric")
        return numeric && type !== "text" && 2 * values.filter((text) => text === marker).length <= values.length;
      if (scope === "ambiguous") return numeric || (usedAmongNumbers.has(marker) && !fitsAsCode(marker, values));
      return scope === "plain" || !nanIsNumber;
    };
    const rare = [...held].filter((marker) => RARE_MARKERS.has(marker)).toSorted();
    return { type, markers: [...common, ...rare].filter(counts) };
  });
}

/** The default markers of a column of which only the type is known. */
export const defaultMarkers = (type: ColumnType, nanIsNumber: boolean): string[] =>
  columnDefaults([[type === "text" || type === "boolean" ? "text" : "1"]], 1, { decimal: ".", nanIsNumber })[0]!
    .markers;
