import type { Warning } from "../core/errors.ts";
import { escapedCellsWarnings } from "../core/export/formulas.ts";
import { type CleanReport, encodingWarnings } from "../core/export/plan.ts";
import { unfilledWarning, WHY_NO_LOOKUP } from "../core/fill/warnings.ts";
import { shareOf } from "../core/gaps/completeness.ts";
import { hasWeight } from "../core/recipe/contexts.ts";
import type { DropColumns } from "../core/steps/drop-columns.ts";
import { isOn } from "../core/steps/registry.ts";
import { plural, quoted } from "../core/wording.ts";
import { applies, type Cells, cellsOf, isPresent, scriptOf, type SparkRequest } from "./cells.ts";
import { numbersOf, type SparkJob } from "./job.ts";
import { type SparkTarget, writing } from "./output.ts";
import { countOf, isUnderSql, scoreSql } from "./score.ts";
import { comment, demand, listOf, literal, view } from "./sql.ts";
import { checkSteps, StepChain, type SteppedColumn } from "./steps.ts";

/** Says which columns a `dropColumns` step drops: by running `job`, or from what is known of the data. */
export type ColumnDecider = (position: number, job: SparkJob<string[]>) => Promise<readonly string[]>;

const fallsShort = ({ state }: SteppedColumn, { below }: DropColumns): string =>
  isUnderSql(`coalesce(try_divide(count_if(${isPresent(state)}), count_if(${applies(state)})), 1D)`, below);

function shortfallJob(cells: Cells, chain: StepChain, step: DropColumns): SparkJob<string[]> {
  const { remaining } = chain;
  const query = `SELECT 'short',\n${listOf(remaining.map((column) => `if(${fallsShort(column, step)}, 1, 0)`))}\nFROM ${chain.from} WHERE ${chain.kept}`;
  return {
    sql: scriptOf([...cells.statements, ...chain.statements, query]),
    read: (output) => numbersOf(output, "short").flatMap((isShort, at) => (isShort ? remaining[at]!.name : [])),
  };
}

/** SQL cannot choose its columns as it runs. So a script that is run later checks that the choice still holds. */
function shortfallCheck(chain: StepChain, step: DropColumns, position: number, dropped: readonly string[]): string {
  const checks = chain.remaining.map((column) => {
    const isDropped = dropped.includes(column.name);
    const message = `Step ${position + 1} ${isDropped ? "keeps" : "drops"} ${quoted(column.name)} in this data, and this SQL does not. Use lacuna clean --engine spark.`;
    return demand(`${isDropped ? "" : "NOT "}${fallsShort(column, step)}`, literal(message));
  });
  const title = comment(
    `Step ${position + 1} (drop columns) was decided when this SQL was made. This stops the job if the data decides otherwise.`,
  );
  return `${title}\nSELECT\n${listOf(checks)}\nFROM ${chain.from} WHERE ${chain.kept}`;
}

function jobWarnings({ source: { read } }: SparkRequest, garbled: number): Warning[] {
  const message = `${plural(garbled, "written row has", "written rows have")} the character �, which Spark puts in place of bytes that are not ${read.encoding}. Check read.encoding.`;
  return [
    ...encodingWarnings(read.encoding, "utf-8"),
    ...(garbled > 0 ? [{ code: "invalid-bytes", message, count: garbled }] : []),
  ];
}

/** Everything that can be refused is, before `decide` is first asked. `isForLater` adds checks of its answers. */
export async function cleanJob(
  request: SparkRequest,
  target: SparkTarget,
  decide: ColumnDecider,
  isForLater = false,
): Promise<SparkJob<CleanReport & { warnings: Warning[] }>> {
  const { steps = [] } = request.recipe;
  checkSteps(steps);
  const cells = cellsOf(request, true);
  const chainWith = async (decider: ColumnDecider): Promise<StepChain> => {
    const chain = new StepChain(cells, request.source.read.decimal);
    for (const [position, step] of steps.entries()) {
      if (!isOn(step)) continue;
      if (step.op === "fill") chain.fill({ ...step, position });
      else if (step.op === "dropRows") chain.dropRows(step, position);
      else if (step.op === "dropColumns" && step.below > 0) {
        const dropped = await decider(position, shortfallJob(cells, chain, step));
        if (isForLater) chain.statements.push(shortfallCheck(chain, step, position, dropped));
        for (const column of chain.remaining) column.isDropped = dropped.includes(column.name);
      }
    }
    return chain;
  };
  await chainWith(async () => []);
  const chain = await chainWith(decide);

  const { statements, escapedCells } = writing(request, chain, target);
  const kept = (sum: string): string => (sum === "0" ? sum : `sum(if(${chain.kept}, ${sum}, 0))`);
  const figures = [
    "count(*) AS rows_in",
    `count_if(${chain.kept}) AS rows_out`,
    `sum(${scoreSql(
      cells.columns.map(({ state }) => state),
      cells.weighting,
    )}) AS score_sum_before`,
    `${kept("score")} AS score_sum_after`,
    `${kept(countOf([...chain.filled].flatMap(({ isDropped, isFilled }) => (isDropped ? [] : isFilled!))))} AS filled_cells`,
    `${kept(escapedCells)} AS escaped_cells`,
    `count_if(${chain.kept} AND contains(concat_ws('', ${chain.remaining.map(({ text }) => text).join(", ")}), '\\uFFFD')) AS garbled_rows`,
    ...chain.unfilled.map(({ when }) => `count_if(${when})`),
  ];
  return {
    sql: scriptOf([
      ...cells.statements,
      ...chain.statements,
      view("result", `SELECT *, ${chain.score} AS score FROM ${chain.from}`),
      `${comment("What the steps do. A fault in the data shows here, before anything is written.")}\nSELECT 'cleaned',\n${listOf(figures)}\nFROM result`,
      ...statements,
    ]),
    read(output) {
      const [rowsIn = 0, rowsOut = 0, before = 0, after = 0, filled = 0, escaped = 0, garbled = 0, ...unfilled] =
        numbersOf(output, "cleaned");
      const unfilledWarnings = chain.unfilled.flatMap(({ step }, at) =>
        unfilled[at] ? [unfilledWarning(step, unfilled[at], WHY_NO_LOOKUP)] : [],
      );
      return {
        rowsIn,
        rowsOut,
        filled,
        changed: 0,
        scoreBefore: shareOf(before, rowsIn),
        scoreAfter: hasWeight(chain.weighting) ? shareOf(after, rowsOut) : null,
        droppedColumns: chain.columns.flatMap(({ name, isDropped }) => (isDropped ? name : [])),
        warnings: [
          ...cells.warnings,
          ...chain.warnings,
          ...unfilledWarnings,
          ...escapedCellsWarnings(escaped),
          ...jobWarnings(request, garbled),
        ],
      };
    },
  };
}
