import type { Warning } from "../../core/errors.ts";
import { columnGaps } from "../../core/gaps/completeness.ts";
import { sumByColumn } from "../../core/gaps/patterns.ts";
import { contextsOf, EMPTY_RECIPE, hasWeight } from "../../core/recipe/contexts.ts";
import type { AssessedColumn, AssessedRule, Assessment, Trend } from "../../core/report/assessment.ts";
import { withoutValues } from "../../core/report/report.ts";
import { plainRuleName } from "../../core/report/wording.ts";
import { allRules, declaredRules } from "../../core/rules/column-limits.ts";
import { statusOf } from "../../core/rules/result.ts";
import { ruleWarnings } from "../../core/rules/warnings.ts";
import type { ScoredTable } from "../../core/score/scored-table.ts";
import { distribution } from "../../core/score/statistics.ts";
import { isOn } from "../../core/steps/registry.ts";
import { columnNames, hasRows, isScored } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import { fileScores } from "../queries/parts.ts";
import { type JudgedRules, judgeRules } from "../rules/judged-rules.ts";
import { evaluate } from "../steps/evaluation.ts";
import { findingsOf } from "./findings.ts";
import { auditOf, cardOf, type ScorecardRequest } from "./scorecard.ts";
import { trendOverTime } from "./trend.ts";

export interface AssessmentRequest extends ScorecardRequest {
  /** Describes what the steps leave, in place of the file. */
  afterSteps?: boolean | undefined;
  /** Whether to add the open-data metrics. By default, when there is metadata. */
  openData?: boolean | undefined;
  /** Without this, the result holds no cell value. */
  withValues?: boolean | undefined;
}

/** The verdict, the rules or the findings say these in plainer words. A rule's own warning may quote its pattern. */
const isSaidElsewhere = ({ code, message }: Warning): boolean =>
  ["slow-pattern", "column-absent", "no-rows"].includes(code) || message.startsWith("The rule ");

function scoreOf({ table, weighting, scores }: ScoredTable): Assessment["score"] {
  const { rows, mean, perfect } = distribution(scores, table.keptCounts);
  return hasWeight(weighting) ? { rows, mean, perfect } : { rows, mean: null, perfect: null };
}

function columnsOf({ table, weighting }: ScoredTable, rows: number): Map<number, AssessedColumn> {
  const { patterns } = table.index;
  const invalid = sumByColumn(patterns, patterns.invalid ?? null, table.keptCounts);
  const all = columnGaps(patterns, table.keptCounts).map(({ missing }, place): AssessedColumn => ({
    name: table.columns[place]!.name,
    weight: weighting.weights[place]!,
    required: weighting.required[place] === 1,
    rows,
    missing,
    invalid: invalid[place]!,
  }));
  return new Map([...all.entries()].filter(([place]) => isScored(table, place)));
}

const rulesOf = ({ rules, results }: JudgedRules): AssessedRule[] =>
  results.map((result, at) => ({
    name: plainRuleName(rules[at]!),
    status: statusOf(rules[at]!, result),
    checked: result.checked,
    broken: result.broken,
    fault: result.fault?.code === "slow-pattern" ? "Checking it took too long." : result.fault?.cause,
  }));

export async function assess(context: QueryContext, given: AssessmentRequest): Promise<Assessment> {
  const { recipe, name, metadata, withValues } = given;
  const stepCount = recipe.steps?.filter(isOn).length ?? 0;
  const afterSteps = given.afterSteps === true && stepCount > 0;
  const request = { ...given, afterSteps, recipe: afterSteps ? recipe : { ...recipe, steps: [] } };
  const { bound, source, result: scored, effects, ...evaluation } = await evaluate(context, request);
  const [score, before] = [scoreOf(scored), scoreOf(source)];
  const isSummary = !hasRows(bound.table);

  const rules = [...allRules(recipe), ...declaredRules(recipe, columnNames(bound.table), bound.declared)];
  const judged = isSummary ? undefined : await judgeRules(context, request, rules);
  const columns = columnsOf(scored, score.rows);
  const parts = bound.file.source && bound.description.files > 1 ? bound.file.parts! : [];
  const found = await findingsOf(context, request, { scored, columns, parts, judged, withValues });
  const files = parts.length > 1 ? await fileScores(context, request) : undefined;
  const trend: Trend | null =
    score.mean === null
      ? null
      : files
        ? { by: "file", points: files.map((file) => ({ label: file.name, rows: file.rows, score: file.mean })) }
        : await trendOverTime(context, bound, recipe, scored);
  // An audit judges rows as they arrived.
  const audited = afterSteps ? undefined : await auditOf(context, request);
  const card = (given.openData ?? (metadata && !isSummary)) ? await cardOf(context, request) : undefined;

  const guesses = judged?.results.flatMap(({ guess }) => (guess ? { code: "date-order", message: guess } : [])) ?? [];
  const notes: Warning[] = [
    ...bound.description.warnings,
    ...(isSummary ? ruleWarnings(recipe, bound.description) : []),
    ...guesses,
    ...found.warnings,
    ...(audited?.warnings ?? []),
    ...(card?.warnings ?? []),
  ].filter((warning) => !isSaidElsewhere(warning));
  return {
    ...found,
    name: metadata?.title ?? name,
    context: evaluation.context.name === contextsOf(EMPTY_RECIPE)[0]!.name ? null : evaluation.context.name,
    steps: { count: stepCount, skipped: effects.filter(({ error, needsRows }) => error ?? needsRows).length },
    before: afterSteps ? { rows: before.rows, score: before.mean } : null,
    isSummary,
    score,
    columns: [...columns.values()],
    rules: judged ? rulesOf(judged) : [],
    trend,
    audits: audited?.audit ? [audited.audit] : [],
    openData: card ? [card] : [],
    warnings: [...new Map(notes.map((each) => [each.message, withValues ? each : withoutValues(each)])).values()],
  };
}
