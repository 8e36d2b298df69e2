import { Zone } from "../core/audit/calendar.ts";
import { readTalliedTimes } from "../core/audit/row-times.ts";
import { timeColumnsOf } from "../core/audit/time-columns.ts";
import { LacunaError } from "../core/errors.ts";
import { closestHint, columnFinder } from "../core/names.ts";
import { withoutColumn } from "../core/recipe/edit-columns.ts";
import { settleRecipe } from "../core/recipe/settle.ts";
import { buildSummary, type SummaryParts } from "../core/summary/build.ts";
import type { CountedCells } from "../core/summary/cells.ts";
import type { SummaryDocument } from "../core/summary/document.ts";
import { refuseCountColumn } from "../core/summary/limits.ts";
import { quoted } from "../core/wording.ts";
import { type Cells, letterOf, scriptOf, type SparkRequest } from "./cells.ts";
import { linesOf, type SparkJob, textOfHex } from "./job.ts";
import { ruledCells } from "./rules/judge.ts";
import { comment, listOf } from "./sql.ts";
import { timeKey } from "./times.ts";

export interface CountOptions {
  mostPatterns: number;
  /** Also count by the periods of the recipe's audit. */
  withPeriods: boolean;
  leaveOut: readonly string[];
}

/** The places of the columns that stay. */
export function countedColumns({ columns }: Cells, leaveOut: readonly string[]): number[] {
  const names = columns.map(({ name }) => name);
  const left = leaveOut.map((name) => {
    const column = columnFinder(names)(name);
    if (column !== undefined) return column;
    throw new LacunaError(
      "unknown-column",
      `There is no column ${quoted(name)} to leave out. ${closestHint(name, names)}.`,
    );
  });
  const counted = [...names.keys()].filter((column) => !left.includes(column));
  if (counted.some((column) => !columns[column]!.vanished)) return counted;
  throw new LacunaError("no-columns", "Every column is left out.");
}

async function timesOf({ source, recipe }: SparkRequest, lines: string[][]): Promise<SummaryParts["times"]> {
  const entries = lines.flatMap(([, , counts], pattern) =>
    counts!.split(",").map((entry) => [pattern, ...entry.split(":")] as const),
  );
  const tally = {
    patterns: Uint32Array.from(entries, ([pattern]) => pattern),
    rows: Float64Array.from(entries, ([, , rows]) => Number(rows)),
  };
  const texts = entries.map(([, hex]) => textOfHex(hex!).split("\t"));
  const columns = timeColumnsOf(
    recipe,
    recipe.audit!,
    source.columns.map(({ name }) => name),
  );
  const times = await readTalliedTimes(texts, tally, columns, source.read.decimal, new Zone(recipe.audit!.timeZone));
  // A summary carries no warnings, so a guess would go unsaid.
  const [guess] = times.guesses ?? [];
  if (guess) throw new LacunaError("date-order", `An audit on Spark cannot rest on a guess. ${guess.message}`);
  return { of: times, patternOf: (entry) => tally.patterns[entry]! };
}

/** Spark's part of scoring: the rows of each pattern. Its result is null when the patterns are too many. */
export async function countJob(
  request: SparkRequest,
  { mostPatterns, withPeriods, leaveOut }: CountOptions,
): Promise<SparkJob<SummaryDocument | null>> {
  const cells = await ruledCells(request);
  const columns = countedColumns(cells, leaveOut)
    .map((column) => cells.columns[column]!)
    .filter(({ vanished }) => !vanished);
  const audit = withPeriods ? request.recipe.audit : undefined;
  if (audit) refuseCountColumn(audit);
  const pattern = `concat(\n${listOf(columns.map(letterOf), "    ")}\n  ) AS pattern`;
  const query = audit
    ? `SELECT 'pattern', pattern, sum(row_count), array_join(collect_list(hex(time_text) || ':' || row_count), ',')
FROM (SELECT ${pattern},\n  ${timeKey(cells.columns, request.recipe, audit)} AS time_text,\n  count(*) AS row_count FROM ${cells.from} GROUP BY 1, 2)
GROUP BY pattern`
    : `SELECT 'pattern', ${pattern}, count(*) AS row_count\nFROM ${cells.from}\nGROUP BY 2`;
  return {
    sql: scriptOf([
      ...cells.statements,
      `${comment("The rows of each pattern of gaps.")}\n${query}\nLIMIT ${mostPatterns + 1}`,
    ]),
    async read(output) {
      const lines = linesOf(output, "pattern");
      if (lines.length > mostPatterns) return null;
      return buildSummary({
        read: request.source.read,
        recipe: settleRecipe(leaveOut.reduce(withoutColumn, request.recipe), columns),
        context: request.context,
        columns,
        patterns: lines.map(([letters, rows]): CountedCells => [letters!, Number(rows)]),
        times: audit && (await timesOf(request, lines)),
      });
    },
  };
}
