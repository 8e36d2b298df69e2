import { isNamedAsIdentifier } from "../../names.ts";
import type { RowSet } from "../../rows/row-set.ts";
import type { Rule } from "../../rules/registry.ts";
import type { RuleResult } from "../../rules/result.ts";
import { plural, quoted } from "../../wording.ts";
import { type ColumnValues, shareWhere } from "../column-values.ts";
import type { Confidence, Explanation } from "../problem.ts";
import { fixBy } from "../wording.ts";

const LEAST_ROWS = 20;
/** A column is nearly a key when, repeated rows aside, at most this share of its cells repeat. */
const MOST_REPEATS = 0.03;
const MOST_KEYS = 3;

export interface Repeats {
  /** Undefined for whole rows. */
  column?: ColumnValues;
  confidence: Confidence;
  rows: RowSet;
  explain(cells: number): Explanation;
}

/** Amounts, times and names differ by chance too. An identifier is named as one, or comes first and has digits. */
function mayIdentify({ name, profile, values }: ColumnValues, place: number, rowCount: number): boolean {
  const { reading, count, distinct } = profile;
  if (count < 0.9 * rowCount || distinct < 0.5 * count || (reading.type !== "text" && reading.type !== "integer"))
    return false;
  const isCounter = reading.type === "text" || profile.range!.max - profile.range!.min < 2 * count;
  return (
    isNamedAsIdentifier(name) ||
    (place === 0 && isCounter && shareWhere(values, (text) => /^\S*\d\S*$/.test(text)) > 0.9)
  );
}

/** Rows that repeat an earlier one, and repeats in a column that is nearly a key. */
export async function duplicates(
  columns: readonly ColumnValues[],
  rowCount: number,
  check: (rules: Rule[]) => Promise<RuleResult[]>,
): Promise<Repeats[]> {
  const candidates = columns.filter((column, place) => mayIdentify(column, place, rowCount)).slice(0, MOST_KEYS);
  const rules = candidates.map(({ name }): Rule => ({ check: "unique", columns: [name] }));
  const results = await check(rules);
  // Rows that have different keys differ, so only those without one need comparing whole.
  const sound = candidates.filter((_, at) => results[at]!.broken === 0);
  const where = sound.map(({ name }) => ({ column: name, present: false }));
  const [whole] = await check([{ check: "unique", ...(where.length > 0 && { where }) }]);
  const keys = candidates.flatMap((column, at) => {
    const { broken, checked, rows } = results[at]!;
    const isKey =
      broken - whole!.broken <= MOST_REPEATS * checked && (rowCount >= LEAST_ROWS || isNamedAsIdentifier(column.name));
    return isKey ? { column, rows, rule: rules[at]! } : [];
  });
  const found: Repeats[] = [];
  // Without an identifier, equal rows may be equal events. If there are many, they are.
  if (whole!.rows && (keys.length > 0 || (columns.length >= 4 && whole!.broken <= MOST_REPEATS * rowCount))) {
    found.push({
      confidence: keys.length > 0 ? "likely" : "possible",
      rows: whole!.rows,
      explain: (cells) => ({
        message: `${plural(cells, "row repeats", "rows repeat")} an earlier row exactly.`,
        fix: fixBy({ op: "dropDuplicates" }),
        rule: { check: "unique" },
      }),
    });
  }
  for (const { column, rows, rule } of keys) {
    if (!rows) continue;
    found.push({
      column,
      confidence: "possible",
      rows: whole!.rows ? rows.without(whole!.rows) : rows,
      explain: (cells) => ({
        message: `${quoted(column.name)} is nearly a key, but ${plural(cells, "row has", "rows have")} the value of an earlier, different row.`,
        fix: fixBy({ op: "dropDuplicates", columns: [column.name], keep: "best" }),
        rule,
      }),
    });
  }
  return found;
}
