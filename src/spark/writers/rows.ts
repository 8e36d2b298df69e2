import { LacunaError, type Warning } from "../../core/errors.ts";
import { flagName, SCORE_COLUMNS } from "../../core/export/plan.ts";
import { type Cells, isGap, isPresent, letterOf, type SparkRequest, type SqlColumn } from "../cells.ts";
import { countOf, scoreSql, scoreText } from "../score.ts";
import { literal } from "../sql.ts";
import type { StepChain, SteppedColumn } from "../steps/chain.ts";

/** A column of the data. */
export interface WrittenColumn extends SteppedColumn {
  /** The same column before any step. One that a step made has none. */
  source?: SqlColumn | undefined;
}

/** A column that the recipe's `output` adds. */
export interface AddedColumn {
  name: string;
  value: string;
  /** How text formats spell it, where a cast does not do. */
  text?: string;
}

/** What one output holds, in terms that every writer understands. Its expressions read the view `result`. */
export interface OutputRows {
  where: string;
  columns: WrittenColumn[];
  added: AddedColumn[];
}

export interface Writing {
  format: "csv" | "parquet";
  /** The format's OPTIONS, if it has any. */
  options?: string;
  /** Each column's name and expression. */
  fields: [name: string, value: string][];
  /** The names of those that become folders. */
  partitions?: string[];
  /** The number of cells in a row that get an apostrophe. */
  escapedCells?: string;
  /** Conditions on a row that end the job where they fail. */
  checks?: string[];
  warnings?: Warning[];
}

/** A fill that writes a missing value means that very text. */
export const blanked = ({ text, state, isFilled }: WrittenColumn): string =>
  `if(${isGap(state)}${isFilled ? ` AND NOT (${isFilled})` : ""}, NULL, ${text})`;

function scoreColumns({ source, recipe }: SparkRequest, scored: readonly SqlColumn[], score: string): AddedColumn[] {
  if (!recipe.output?.scoreColumns) return [];
  const text = scoreText(score);
  return [
    { name: SCORE_COLUMNS.fields, value: `CAST(${countOf(scored.map(({ state }) => isPresent(state)))} AS BIGINT)` },
    {
      name: SCORE_COLUMNS.score,
      value: `CAST(${text} AS DOUBLE)`,
      text: `replace(${text}, '.', '${source.read.decimal}')`,
    },
  ];
}

/** The rows that stay, as the steps leave them. */
export function keptRows(request: SparkRequest, cells: Cells, chain: StepChain): OutputRows {
  const filled = [...chain.filled].filter(({ isDropped }) => !isDropped);
  const own = chain.remaining.filter(({ vanished }) => !vanished);
  if (own.length === 0)
    throw new LacunaError(
      "no-columns",
      "The steps drop every column, so there is nothing to write. Lower the column threshold.",
    );
  const flagged = request.recipe.output?.flagFilled ? filled : [];
  return {
    where: chain.kept,
    columns: [
      ...own.map((column) => ({ ...column, source: cells.columns[chain.columns.indexOf(column)] })),
      ...filled.filter(({ vanished }) => vanished),
    ],
    added: [
      ...flagged.map(({ name, isFilled }) => ({ name: flagName(name), value: isFilled! })),
      ...scoreColumns(request, chain.remaining, "score"),
    ],
  };
}

/** As `reasonColumns` words it. */
function reasonOf({ drops }: StepChain): string {
  const cases = drops.map(
    ({ title, kept, cells }) =>
      `WHEN NOT ${kept} THEN ${cells ? `concat_ws(': ', ${literal(title)}, nullif(${cells}, ''))` : literal(title)}`,
  );
  return cases.length > 0 ? `CASE ${cases.join("\n    ")} END` : "''";
}

/** The rows that a step drops, as they came. */
export function rejectedRows(request: SparkRequest, cells: Cells, chain: StepChain): OutputRows {
  const states = cells.columns.map(letterOf);
  return {
    where: `NOT ${chain.kept}`,
    columns: cells.columns.flatMap((column) => (column.vanished ? [] : { ...column, source: column })),
    added: [
      ...scoreColumns(request, cells.columns, scoreSql(states, cells.weighting)),
      ...(request.recipe.output?.rejectReasons ? [{ name: "reason", value: reasonOf(chain) }] : []),
    ],
  };
}
