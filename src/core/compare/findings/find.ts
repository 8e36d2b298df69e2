import { isNamedAsIdentifier } from "../../names.ts";
import type { ValueCount } from "../../profile/types.ts";
import { bothSides, type ColumnDigest, type Finding } from "../types.ts";
import { categoryFindings, holdsCategories } from "./categories.ts";
import { gapFinding } from "./counts.ts";
import { formatFinding, TEXT_FACETS, typeFinding } from "./formats.ts";
import type { ColumnFinding, ColumnPair } from "./judge.ts";
import { isNamedAsPeriod, numbersMoveOn } from "./moving-on.ts";
import { farFinding, shiftFinding } from "./numbers.ts";

/** Whole numbers with more distinct values are amounts, unless the column's name says that they are codes. */
const MOST_NUMBER_CODES = 20;

const presentIn = ({ applicable, missing }: ColumnDigest): number => applicable - missing;

/** Numbers are listed by value, so that 1.0 is the code 1. */
const countsOf = ({ values }: ColumnDigest, asNumbers: boolean): ValueCount[] | null =>
  values!.counts && asNumbers
    ? Array.from(values!.numbers!.values, (value, at) => ({
        value: String(value),
        count: values!.numbers!.counts[at]!,
      }))
    : values!.counts;

/** One cause gives one finding: a column that has become text has no new values to list, nor has one in another unit. */
function valueFindings(pair: ColumnPair): (ColumnFinding | undefined)[] {
  const type = typeFinding(pair);
  if (!pair.old.values || !pair.new.values || (type && type.size >= 0.5)) return [type];
  const { name } = pair.new;
  if (pair.old.type === "date" || pair.new.type === "date" || isNamedAsPeriod(name)) return [type, formatFinding(pair)];

  const numbers = pair.old.values.numbers &&
    pair.new.values.numbers && { old: pair.old.values.numbers, new: pair.new.values.numbers };
  const { old, new: next } = bothSides(pair, (side) => countsOf(side, numbers !== null));
  const categories = old && next && holdsCategories(old) ? { old, new: next } : null;
  const format = formatFinding(pair, categories ? TEXT_FACETS : []);
  if (!numbers) return [type, format, ...(categories && !type && !format ? categoryFindings(pair, categories) : [])];
  if (numbersMoveOn(numbers, bothSides(pair, presentIn))) return [type, format];

  const isCode = isNamedAsIdentifier(name);
  const shift = isCode ? undefined : shiftFinding(pair, numbers);
  if (shift) return [type, formatFinding(pair, ["fraction"]), shift];
  const isListed = isCode || (pair.old.type === "integer" && numbers.old.values.length <= MOST_NUMBER_CODES);
  if (categories && isListed) return [type, format, ...categoryFindings(pair, categories)];
  return [type, format, isCode ? undefined : farFinding(pair, numbers)];
}

export function columnFindings(pair: ColumnPair, rows: number): Finding[] {
  const shareOfRows = ({ kind }: ColumnFinding): number =>
    (kind === "missing" ? pair.new.applicable : presentIn(pair.new)) / rows;
  const hasValues = presentIn(pair.old) > 0 && presentIn(pair.new) > 0;
  return [gapFinding(pair, "missing"), ...(hasValues ? [gapFinding(pair, "invalid"), ...valueFindings(pair)] : [])]
    .filter((finding) => finding !== undefined)
    .map(({ kind, ...finding }) => ({
      kind,
      column: pair.new.name,
      ...finding,
      size: finding.size * shareOfRows({ kind, ...finding }),
    }));
}
