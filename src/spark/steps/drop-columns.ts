import { namedColumn } from "../../core/steps/columns.ts";
import type { DropColumns } from "../../core/steps/drop-columns.ts";
import { quoted } from "../../core/wording.ts";
import { applies, isPresent } from "../cells.ts";
import { numbersOf, type SparkJob } from "../job.ts";
import { isUnderSql } from "../score.ts";
import { comment, demand, listOf, literal } from "../sql.ts";
import type { StepChain, SteppedColumn, StepView } from "./chain.ts";
import type { SparkStep } from "./step.ts";

const fallsShort = ({ state }: SteppedColumn, { below = 0 }: DropColumns): string =>
  isUnderSql(`coalesce(try_divide(count_if(${isPresent(state)}), count_if(${applies(state)})), 1D)`, below);

function shortfallJob(chain: StepChain, step: DropColumns): SparkJob<string[]> {
  const { remaining } = chain;
  const query = `SELECT 'short',\n${listOf(remaining.map((column) => `if(${fallsShort(column, step)}, 1, 0)`))}\nFROM ${chain.from} WHERE ${chain.kept}`;
  return {
    sql: chain.script([query]),
    read: (output) => numbersOf(output, "short").flatMap((isShort, at) => (isShort ? remaining[at]!.name : [])),
  };
}

/** SQL cannot choose its columns as it runs. So a script that is run later checks that the choice still holds. */
function shortfallCheck(chain: StepChain, step: DropColumns, view: StepView, dropped: readonly string[]): string {
  const checks = chain.remaining.map((column) => {
    const isDropped = dropped.includes(column.name);
    const message = `Step ${view.position + 1} ${isDropped ? "keeps" : "drops"} ${quoted(column.name)} in this data, and this SQL does not. Use lacuna clean --engine spark.`;
    return demand(`${isDropped ? "" : "NOT "}${fallsShort(column, step)}`, literal(message));
  });
  const title = comment(
    `${view.title} was decided when this SQL was made. This stops the job if the data decides otherwise.`,
  );
  return `${title}\nSELECT\n${listOf(checks)}\nFROM ${chain.from} WHERE ${chain.kept}`;
}

export const dropColumns: SparkStep<DropColumns> = async (chain, step, view, { decide, isForLater }) => {
  const { table } = chain;
  for (const name of step.columns ?? []) chain.columns[namedColumn(table, name, view.title)]!.isDropped = true;
  if (!step.below) return;
  const dropped = await decide(view.position, shortfallJob(chain, step));
  if (isForLater) chain.statements.push(shortfallCheck(chain, step, view, dropped));
  for (const column of chain.remaining) column.isDropped = dropped.includes(column.name);
};
