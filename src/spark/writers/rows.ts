import { LacunaError, type Warning } from "../../core/errors.ts";
import { flagName, SCORE_COLUMNS } from "../../core/export/plan.ts";
import { isGap, isPresent, letterOf, ROW_ORDER, type SparkRequest, type SqlColumn } from "../cells.ts";
import { countOf, scoreSql, scoreText } from "../score.ts";
import { literal } from "../sql.ts";
import type { StepChain, SteppedColumn } from "../steps/chain.ts";
import { unstepped } from "../steps/columns.ts";

/** A column of the data. */
export interface WrittenColumn extends SteppedColumn {
  /** The same column before any step. One that a step made has none. */
  source?: SqlColumn | undefined;
}

/** A column that the recipe's `output` adds. */
interface AddedColumn {
  name: string;
  value: string;
  /** How text formats spell it, where a cast does not do. */
  text?: string;
}

/** What one output holds, in terms that every writer understands. */
export interface OutputRows {
  /** The view `result`, and whatever the added columns need beside it. */
  from: string;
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
      // The types that a local run gives it.
      value: `CAST(${text} AS ${source.read.format === "parquet" ? "DOUBLE" : "DECIMAL(18, 3)"})`,
      text: `replace(${text}, '.', '${source.read.decimal}')`,
    },
  ];
}

/** The rows that stay, as the steps leave them. */
export function keptRows(request: SparkRequest, chain: StepChain): OutputRows {
  const filled = [...chain.filled].filter(({ isDropped }) => !isDropped);
  const own = chain.remaining.filter(({ vanished }) => !vanished);
  if (own.length === 0)
    throw new LacunaError(
      "no-columns",
      "The steps drop every column, so there is nothing to write. Lower the column threshold.",
    );
  const flagged = request.recipe.output?.flagFilled ? filled : [];
  return {
    from: "result",
    where: chain.kept,
    columns: [
      ...own.map((column) => ({ ...column, source: chain.cells.columns[chain.columns.indexOf(column)] })),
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

/** The upper bits of an id name its task. */
const PART = `struct(${ROW_ORDER}.file, ${ROW_ORDER}.part, shiftright(${ROW_ORDER}.id, 33) AS task)`;

/** Numbers rows from the sizes of the input's parts, so that Spark need not sort them all in one task. */
const WITH_ROW_OFFSETS = `result JOIN (
  SELECT part, sum(row_count) OVER (ORDER BY part) - row_count - first_id + 1 AS row_offset
  FROM (SELECT ${PART} AS part, min(${ROW_ORDER}.id) AS first_id, count(*) AS row_count FROM cells GROUP BY 1)
) ON part = ${PART}`;

/** The rows that a step drops, as they came. */
export function rejectedRows(request: SparkRequest, chain: StepChain): OutputRows {
  const { cells } = chain;
  const states = cells.columns.map(letterOf);
  const hasReasons = request.recipe.output?.rejectReasons;
  const reasons = [
    { name: "source_row", value: `${ROW_ORDER}.id + row_offset` },
    { name: "reason", value: reasonOf(chain) },
  ];
  return {
    from: hasReasons ? WITH_ROW_OFFSETS : "result",
    where: `NOT ${chain.kept}`,
    columns: cells.columns.flatMap((column) =>
      column.vanished ? [] : { ...unstepped(column, cells.read), source: column },
    ),
    added: [...scoreColumns(request, cells.columns, scoreSql(states, cells.weighting)), ...(hasReasons ? reasons : [])],
  };
}
