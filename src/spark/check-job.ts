import type { Warning } from "../core/errors.ts";
import { allRules } from "../core/rules/column-limits.ts";
import { type CheckReport, checkReportOf } from "../core/rules/report.ts";
import { droppedColumn } from "../core/rules/result.ts";
import { ROW_ORDER, type SparkRequest } from "./cells.ts";
import { linesOf, numbersOf, type SparkJob } from "./job.ts";
import { type JudgedRule, ruledCells, unjudged } from "./rules/judge.ts";
import { PART, type Violations, violationsQuery } from "./rules/violations.ts";
import { comment, listOf } from "./sql.ts";
import { StepChain } from "./steps/chain.ts";
import { warningFrom, warningSql } from "./steps/counted-warnings.ts";
import { addSteps } from "./steps/registry.ts";
import type { Deciding } from "./steps/step.ts";

export interface Checked {
  report: CheckReport;
  warnings: Warning[];
  violations?: Violations | undefined;
}

/** A rule on a column that the steps drop fails, as it would on the exported file. */
function unlessDropped(judged: JudgedRule): JudgedRule {
  const dropped = judged.read.find(({ isDropped }) => isDropped);
  return dropped ? unjudged(droppedColumn(dropped.name)) : judged;
}

/** Numbers rows from the parts' sizes, so that Spark need not sort them all in one task. */
function rowNumbers(output: readonly string[]): (part: string, id: bigint) => number {
  const offsets = new Map<string, bigint>();
  let before = 0n;
  for (const [part, firstId, rows] of linesOf(output, "part")) {
    offsets.set(part!, before - BigInt(firstId!));
    before += BigInt(rows!);
  }
  return (part, id) => Number(offsets.get(part)! + id);
}

/** Judges every rule on what the recipe's steps leave. All that can be refused is, before `decide` is first asked. */
export async function checkJob(
  request: SparkRequest,
  deciding: Deciding,
  listsViolations: boolean,
): Promise<SparkJob<Checked>> {
  const { recipe } = request;
  const rules = allRules(recipe);
  const cells = await ruledCells(request, Boolean(recipe.steps?.length));
  const judgedWith = async (decide: Deciding["decide"]): Promise<[StepChain, JudgedRule[]]> => {
    const chain = new StepChain(cells, request.source.read.decimal);
    await addSteps(chain, recipe.steps ?? [], { ...deciding, decide });
    return [chain, (await chain.rules.judge(rules)).map(unlessDropped)];
  };
  await judgedWith(async () => []);
  const [chain, judged] = await judgedWith(deciding.decide);
  const count = (test: string): string => `count_if(${chain.kept === "true" ? test : `${chain.kept} AND ${test}`})`;
  const figures = [
    `count_if(${chain.kept})`,
    ...judged.map(({ checked, broken }) => `${count(checked)}, ${count(broken)}`),
    ...chain.countedWarnings.map(warningSql),
  ];
  const list = listsViolations ? violationsQuery(chain, rules, judged, recipe.key) : undefined;
  const parts = `${comment("The parts of the input in their order, which give each row its number.")}
SELECT 'part', part, first_id, row_count FROM (SELECT ${PART} AS part,
  min(${ROW_ORDER}) AS first_row, min(${ROW_ORDER}.id) AS first_id, count(*) AS row_count FROM cells GROUP BY 1)
ORDER BY first_row`;
  return {
    sql: chain.script([
      `${comment("The rows, and then for each rule those that are checked and those that break it.")}\nSELECT 'checked',\n${listOf(figures)}\nFROM ${chain.from}`,
      ...(list ? [parts, list.sql] : []),
    ]),
    read(output) {
      const [rows, ...counts] = numbersOf(output, "checked");
      const counted = linesOf(output, "checked")[0]!.slice(1 + 2 * rules.length);
      const results = judged.map(({ fault, guess }) => ({
        checked: counts.shift()!,
        broken: counts.shift()!,
        fault,
        guess,
      }));
      return {
        report: checkReportOf(rows!, rules, results),
        warnings: [
          ...cells.warnings,
          ...chain.warnings,
          ...chain.countedWarnings.flatMap((warning, at) => warningFrom(warning, counted[at]!)),
        ],
        violations: list?.read(output, rowNumbers(output)),
      };
    },
  };
}
