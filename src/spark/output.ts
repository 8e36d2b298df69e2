import { LacunaError } from "../core/errors.ts";
import { FORMULA_STARTS, looksLikeFormula } from "../core/export/formulas.ts";
import { flagName, SCORE_COLUMNS } from "../core/export/plan.ts";
import { COMPRESSED_NAME, formatNamedBy } from "../core/formats.ts";
import { uniqueNames } from "../core/names.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import { numberSource } from "../core/values/number.ts";
import { isGap, isPresent, type SparkRequest } from "./cells.ts";
import { countOf, scoreText } from "./score.ts";
import { comment, listOf, literal, literals, options, refusal } from "./sql.ts";
import type { StepChain } from "./steps/chain.ts";

export interface SparkTarget {
  location: string;
  /** `same` keeps the dialect of delimited input, and is CSV for any other. */
  format: "same" | "csv" | "tsv";
  /** Without it, Spark refuses a folder that holds anything. */
  overwrite?: boolean | undefined;
}

/** As `looksLikeFormula` judges it. */
const isFormula = (text: string): string =>
  `left(${text}, 1) IN (${literals([...FORMULA_STARTS])}) AND NOT ${text} RLIKE ${literal(numberSource("."))} AND NOT ${text} RLIKE ${literal(numberSource(","))}`;

/** The statements that write the kept rows, and the number of cells in a row that get an apostrophe. */
export function writing(
  { source: { read }, recipe: { output = {} } }: SparkRequest,
  chain: StepChain,
  target: SparkTarget,
): { statements: string[]; escapedCells: string } {
  const isCopy = target.format === "same" && read.format === "delimited";
  const filled = [...chain.filled].filter(({ isDropped }) => !isDropped);
  const own = chain.remaining.filter(({ vanished }) => !vanished);
  if (own.length === 0)
    throw new LacunaError(
      "no-columns",
      "The steps drop every column, so there is nothing to write. Lower the column threshold.",
    );
  const blanks = output.blankMissing ?? !isCopy;
  const values = [...own, ...filled.filter(({ vanished }) => vanished)].map(({ name, text, state, isFilled }) => ({
    name,
    text: blanks ? `if(${isGap(state)}${isFilled ? ` AND NOT (${isFilled})` : ""}, NULL, ${text})` : text,
  }));
  const escapes = output.escapeFormulas ?? !isCopy;
  const columns = [
    ...values.map(({ name, text }) => ({
      name,
      text: escapes ? `if(${isFormula(text)}, '\\'' || ${text}, ${text})` : text,
    })),
    ...(output.flagFilled ? filled : []).map(({ name, isFilled }) => ({ name: flagName(name), text: isFilled! })),
    ...(output.scoreColumns
      ? [
          { name: SCORE_COLUMNS.fields, text: countOf(chain.remaining.map(({ state }) => isPresent(state))) },
          { name: SCORE_COLUMNS.score, text: `replace(${scoreText("score")}, '.', '${read.decimal}')` },
        ]
      : []),
  ];
  const names = uniqueNames(columns.map(({ name }) => name)).map((name) =>
    escapes && looksLikeFormula(name) ? `'${name}` : name,
  );
  // A lone empty cell must be quoted, or Spark writes no line for it.
  const isLone = columns.length === 1;
  const fields = columns.map(({ text }, at) => `${literal(names[at]!)}, ${isLone ? `coalesce(${text}, '')` : text}`);
  const query = `SELECT record.* FROM (SELECT named_struct(\n${listOf(fields)}\n) AS record FROM result WHERE ${chain.kept})`;
  const quote = (isCopy && read.quote) || '"';
  const settings = options({
    header: !isCopy || read.headerRows > 0,
    sep: isCopy ? read.delimiter!.replaceAll("\\", "\\\\") : target.format === "tsv" ? "\t" : ",",
    quote,
    escape: isCopy && read.escape === "backslash" ? "\\" : quote,
    emptyValue: isLone ? quote + quote : "",
    lineSep: "\n",
    ignoreLeadingWhiteSpace: false,
    ignoreTrailingWhiteSpace: false,
  });
  const location = literal(target.location);
  return {
    escapedCells: countOf(escapes ? values.map(({ text }) => isFormula(text)) : []),
    statements: target.overwrite
      ? [`INSERT OVERWRITE DIRECTORY ${location} USING csv ${settings}\n${query}`]
      : [
          `${comment("As a table, since Spark then refuses a folder that holds anything. Dropping the table keeps the files.")}
CREATE TABLE lacuna_output USING csv ${settings} LOCATION ${location} AS\n${query}`,
          "DROP TABLE lacuna_output",
        ],
  };
}

/** What a folder's extension asks for. As for a file, `.csv` keeps semicolons. */
export function targetFormat(extension: string, { delimiter }: ReadInfo): SparkTarget["format"] {
  const named = formatNamedBy(extension);
  if ((named && named !== "delimited") || COMPRESSED_NAME.test(extension))
    throw refusal(`output as ${extension}`, "It writes parts in CSV or TSV. Give the folder no extension.");
  if (extension.toLowerCase() === ".tsv") return delimiter === "\t" ? "same" : "tsv";
  return extension.toLowerCase() === ".csv" && delimiter !== "," && delimiter !== ";" ? "csv" : "same";
}
