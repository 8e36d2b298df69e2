import { namedColumn } from "../../core/steps/columns.ts";
import type { Trim } from "../../core/steps/trim.ts";
import { INVISIBLE_CHARACTERS, SPACE_CHARACTERS } from "../../core/values/white-space.ts";
import { literal } from "../sql.ts";
import { rowsOf, valueEdit } from "./edits.ts";
import type { SparkStep } from "./step.ts";

const BLANK = `[${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}]`;
// Java's `$` also matches before a last line break. The look-behind keeps a long inner run from being tried at each place.
const OUTER_BLANKS = String.raw`\A${BLANK}++|(?<!${BLANK})${BLANK}++\z`;
const INNER_SPACES = `[${SPACE_CHARACTERS}]++`;

export const trim: SparkStep<Trim> = async (chain, step, view) => {
  const { table } = chain;
  const columns = [
    ...new Set(step.columns?.map((name) => namedColumn(table, name, view.title)) ?? table.columns.keys()),
  ]
    .map((column) => chain.columns[column]!)
    .filter(({ isDropped, vanished, isFilled }) => !isDropped && (!vanished || isFilled));
  const where = await rowsOf(chain, view, step.where);
  // The patterns are columns, so that the script spells them once. Spark folds them away.
  const patterns = chain.define(view, {
    outer_blanks: literal(OUTER_BLANKS),
    inner_spaces: literal(INNER_SPACES),
    rows: where ?? "true",
  });
  const edits = columns.map((column) => {
    const trimmed = `regexp_replace(${column.text}, ${patterns.outer_blanks}, '')`;
    const text = step.inner ? `regexp_replace(${trimmed}, ${patterns.inner_spaces}, ' ')` : trimmed;
    return valueEdit(column, text, column.isNested && `NOT ${column.isNested}`, where && patterns.rows);
  });
  chain.change(view, edits);
};
