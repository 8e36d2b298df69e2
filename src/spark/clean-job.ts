import type { Warning } from "../core/errors.ts";
import { escapedCellsWarnings } from "../core/export/formulas.ts";
import { type CleanReport, encodingWarnings } from "../core/export/plan.ts";
import { shareOf } from "../core/gaps/completeness.ts";
import { hasWeight } from "../core/recipe/contexts.ts";
import { plural } from "../core/wording.ts";
import { letterOf, type SparkRequest } from "./cells.ts";
import { linesOf, numbersOf, type SparkJob } from "./job.ts";
import { outputOf, type SparkTarget } from "./output.ts";
import { ruledCells } from "./rules/judge.ts";
import { scoreSql } from "./score.ts";
import { comment, joined, listOf, view } from "./sql.ts";
import { StepChain } from "./steps/chain.ts";
import { warningFrom, warningSql } from "./steps/counted-warnings.ts";
import { addSteps } from "./steps/registry.ts";
import type { ColumnDecider } from "./steps/step.ts";

function jobWarnings({ source: { read } }: SparkRequest, garbled: number): Warning[] {
  const message = `${plural(garbled, "written row has", "written rows have")} the character �, which Spark puts in place of bytes that are not ${read.encoding}. Check read.encoding.`;
  return [
    ...encodingWarnings(read.encoding, "utf-8"),
    ...(garbled > 0 ? [{ code: "invalid-bytes", message, count: garbled }] : []),
  ];
}

/**
 * Everything that can be refused is, before `decide` is first asked. `isForLater` adds checks of its answers.
 * `run` runs the job that finds the types of Parquet columns. Without it, those that have none yet are strings.
 */
export async function cleanJob(
  request: SparkRequest,
  target: SparkTarget,
  decide: ColumnDecider,
  isForLater = false,
  run?: (job: SparkJob<string[]>) => Promise<string[]>,
): Promise<SparkJob<CleanReport & { warnings: Warning[] }> & { warnings: Warning[] }> {
  const { steps = [] } = request.recipe;
  const cells = await ruledCells(request, true);
  const chainWith = async (decider: ColumnDecider): Promise<StepChain> => {
    const chain = new StepChain(cells, request.source.read.decimal);
    await addSteps(chain, steps, { decide: decider, isForLater });
    return chain;
  };
  await outputOf(request, await chainWith(async () => []), target);
  const chain = await chainWith(decide);

  const result = view("result", `SELECT *, ${chain.score} AS score FROM ${chain.from}`);
  const ask =
    run && ((queries: string[]) => run({ sql: chain.script([result, ...queries]), read: (lines) => [...lines] }));
  const written = await outputOf(request, chain, target, ask);
  // Parquet is read by columns, and has no bytes to misread.
  const isText = request.source.read.format !== "parquet";
  const isGarbled = chain.remaining.map(({ text }) => `contains(${text}, '\\uFFFD')`);
  const kept = (sum: string): string => (sum === "0" ? sum : `sum(if(${chain.kept}, ${sum}, 0))`);
  const figures = [
    "count(*) AS rows_in",
    `count_if(${chain.kept}) AS rows_out`,
    `sum(${scoreSql(cells.columns.map(letterOf), cells.weighting)}) AS score_sum_before`,
    `${kept("score")} AS score_sum_after`,
    `${kept(chain.cellsWith("isFilled"))} AS filled_cells`,
    `${kept(chain.cellsWith("isGuessed"))} AS guessed_cells`,
    `${kept(chain.cellsWith("isChanged"))} AS changed_cells`,
    `sum(${written.escapedCells}) AS escaped_cells`,
    `count_if(${chain.kept} AND (${joined(isText ? isGarbled : [], "OR", "false")})) AS garbled_rows`,
    ...chain.countedWarnings.map(warningSql),
  ];
  return {
    sql: chain.script(
      [
        result,
        `${comment("What the steps do. A fault in the data shows here, before anything is written.")}\nSELECT 'cleaned',\n${listOf([...figures, ...written.checks.map((check) => `bool_and(${check})`)])}\nFROM result`,
        ...written.statements,
      ],
      isText,
    ),
    warnings: written.warnings,
    read(output) {
      const [
        rowsIn = 0,
        rowsOut = 0,
        before = 0,
        after = 0,
        filled = 0,
        guessed = 0,
        changed = 0,
        escaped = 0,
        garbled = 0,
      ] = numbersOf(output, "cleaned");
      const counted = linesOf(output, "cleaned")[0]!.slice(figures.length - chain.countedWarnings.length);
      return {
        rowsIn,
        rowsOut,
        filled,
        guessed,
        changed,
        scoreBefore: shareOf(before, rowsIn),
        scoreAfter: hasWeight(chain.weighting) ? shareOf(after, rowsOut) : null,
        droppedColumns: chain.droppedNames,
        warnings: [
          ...cells.warnings,
          ...chain.warnings,
          ...chain.countedWarnings.flatMap((warning, at) => warningFrom(warning, counted[at]!)),
          ...written.warnings,
          ...escapedCellsWarnings(escaped),
          ...jobWarnings(request, garbled),
        ],
      };
    },
  };
}
