import { FORMULA_STARTS, looksLikeFormula } from "../../core/export/formulas.ts";
import { uniqueNames } from "../../core/names.ts";
import { numberSource } from "../../core/values/number.ts";
import type { SparkRequest } from "../cells.ts";
import { countOf } from "../score.ts";
import { literal, literals, options } from "../sql.ts";
import { blanked, type OutputRows, type Writing } from "./rows.ts";

/** As `looksLikeFormula` judges it. */
const isFormula = (text: string): string =>
  `left(${text}, 1) IN (${literals([...FORMULA_STARTS])}) AND NOT ${text} RLIKE ${literal(numberSource("."))} AND NOT ${text} RLIKE ${literal(numberSource(","))}`;

export function delimitedWriting(
  { source: { read }, recipe: { output = {} } }: SparkRequest,
  { columns, added }: OutputRows,
  format: "same" | "csv" | "tsv",
): Writing {
  const isCopy = format === "same" && read.format === "delimited";
  const { blankMissing = !isCopy, escapeFormulas = !isCopy } = output;
  const values = columns.map((column) => (blankMissing ? blanked(column) : column.text));
  const texts = [
    ...values.map((text) => (escapeFormulas ? `if(${isFormula(text)}, '\\'' || ${text}, ${text})` : text)),
    ...added.map(({ value, text = value }) => text),
  ];
  const names = uniqueNames([...columns, ...added].map(({ name }) => name)).map((name) =>
    escapeFormulas && looksLikeFormula(name) ? `'${name}` : name,
  );
  // A lone empty cell must be quoted, or Spark writes no line for it.
  const isLone = texts.length === 1;
  const quote = (isCopy && read.quote) || '"';
  return {
    format: "csv",
    options: options({
      header: !isCopy || read.headerRows > 0,
      sep: isCopy ? read.delimiter!.replaceAll("\\", "\\\\") : format === "tsv" ? "\t" : ",",
      quote,
      escape: isCopy && read.escape === "backslash" ? "\\" : quote,
      emptyValue: isLone ? quote + quote : "",
      lineSep: "\n",
      ignoreLeadingWhiteSpace: false,
      ignoreTrailingWhiteSpace: false,
    }),
    fields: texts.map((text, at) => [names[at]!, isLone ? `coalesce(${text}, '')` : text]),
    escapedCells: countOf(escapeFormulas ? values.map(isFormula) : []),
  };
}
