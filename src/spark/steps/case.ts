import type { Case } from "../../core/steps/case.ts";
import { WORD_START } from "../../core/values/letter-case.ts";
import { literal } from "../sql.ts";
import { ownPattern } from "../values/regex.ts";
import { isString, rowsOf, valueEdit } from "./edits.ts";
import type { SparkStep } from "./step.ts";

/** Spark's `initcap` knows only spaces, so the text is cut before each word. The first piece may be no word. */
function titleSql(text: string): string {
  const beforeWord = ownPattern(new RegExp(`(?=${WORD_START.source})`, "u")).source;
  const capitalised = `if(word RLIKE ${literal(String.raw`^\p{L}`)}, upper(left(word, 1)) || substring(word, 2), word)`;
  return `array_join(transform(split(lower(${text}), ${literal(beforeWord)}), word -> ${capitalised}), '')`;
}

export const letterCase: SparkStep<Case> = async (chain, { column: name, to, where }, view) => {
  const column = chain.column(name, view);
  const rows = await rowsOf(chain, view, where);
  const text = to === "title" ? titleSql(column.text) : `${to}(${column.text})`;
  chain.change(view, [valueEdit(column, text, isString(column), rows)]);
};
