import { groupBy } from "../../collections.ts";
import { isPlaceholder } from "../../profile/placeholders.ts";
import { isSentinel } from "../../profile/suspects.ts";
import type { ValueCount } from "../../profile/types.ts";
import { listedText } from "../../profile/value-table.ts";
import { isOrdered, valueOf } from "../../values/reading.ts";
import { listed, quoted } from "../../wording.ts";
import { type ColumnValues, shareWhere } from "../column-values.ts";
import type { Confidence, Suspicion } from "../problem.ts";
import { cellsOf } from "../wording.ts";

/** Zero and "none" are often meant, and two letters may be a code. A column with nothing else is just unused. */
const MAY_BE_MEANT = /^(?:0(?:[.,]0*)?|none|\W*\p{L}\p{L}\W*)$/iu;

/** A price of 999 is a code only where all others are this many times smaller. */
const TIMES_LARGER = 5;

/** Among numbers and dates, a suspect may be a real value: a frost of -1, an old date, or a remark such as "ongoing". */
function mayBeReal(text: string, { profile: { reading }, values }: ColumnValues): boolean {
  if (!isOrdered(reading.type)) return false;
  const number = valueOf(text, reading);
  if (number === undefined) return !isPlaceholder(text);
  if (reading.type === "date") return !isSentinel(number, reading);
  if (number <= -99) return false;
  const isNear = ({ value }: ValueCount): boolean =>
    TIMES_LARGER * Math.abs(valueOf(value, reading) ?? 0) > Math.abs(number);
  return !isSentinel(number, reading) || values.some(isNear);
}

const SHORT_NAME = /^\p{Lu}\p{Ll}{2,4}$/u;

/** Null, Blank and Nan are also names. Among other names, such a word may be one unless it is commoner than all of them. */
const mayBeName = ({ value, count }: ValueCount, { values }: ColumnValues): boolean =>
  SHORT_NAME.test(value) &&
  count <= values[0]!.count &&
  shareWhere(values, (text) => /^\p{Lu}\p{Ll}/u.test(text)) > 0.5;

/** The profile has found them. Counting them as missing changes no cell. */
export function disguisedGaps(column: ColumnValues): Suspicion[] {
  const { name, profile, values } = column;
  const confidenceOf = (suspect: ValueCount): Confidence =>
    values.length === 0 ||
    MAY_BE_MEANT.test(suspect.value) ||
    mayBeReal(suspect.value, column) ||
    mayBeName(suspect, column)
      ? "possible"
      : "likely";
  return Array.from(groupBy(profile.suspects, confidenceOf), ([confidence, suspects]) => {
    const missing = suspects.map(({ value }) => value);
    const meaning = `${confidence === "possible" ? "may" : missing.length > 1 ? "seem to" : "seems to"} stand for a missing value`;
    return {
      confidence,
      judge: (text) => (missing.includes(listedText(text)) ? { suggestion: null } : undefined),
      explain: (cells) => ({
        message: `${cellsOf(cells, name, "holds", "hold")} ${listed(missing.map(quoted), missing.length, 3)}, which ${meaning}.`,
        fix: { steps: [], missing },
        rule: null,
      }),
    };
  });
}
