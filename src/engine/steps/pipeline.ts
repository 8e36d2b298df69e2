import { sum } from "../../core/collections.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { sumOf } from "../../core/gaps/completeness.ts";
import { countSet } from "../../core/gaps/patterns.ts";
import type { NewArray } from "../../core/score/array-pool.ts";
import type { Scorer } from "../../core/score/scored-table.ts";
import { isOn, kindOf, type Step, titleOf } from "../../core/steps/registry.ts";
import { requireRows, type StepContext, type StepOutcome } from "../../core/steps/step.ts";
import { judgeEdits, withJudgedEdits } from "../../core/table/judge-edits.ts";
import type { AnyTable } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { errorRules, type KeyedTable, type MarkedTable, markInvalid, type MarkRequest } from "../rules/marked-table.ts";
import { indexBytes, KEPT_BYTES } from "../tables/kept-tables.ts";
import type { StepEffect } from "../types.ts";
import { NOT_RUN_YET, runOnce } from "./slow-work.ts";

const NO_EFFECT: StepEffect = { rows: 0, columns: 0, changed: 0, filled: 0, unfilled: 0, methods: [], isStale: false };

export interface PipelineRequest extends MarkRequest {
  source: MarkedTable;
  steps: readonly Step[];
  /** Equal for equal weights. */
  weightsKey: string;
  /** Equal for equal rules, those of the warning level too. */
  rulesKey: string;
  scorer: Scorer;
  newArray: NewArray;
}

export interface PipelineResult {
  /** The source, and then the table after each step. The steps of one run share the table after the last of them. */
  tables: AnyTable[];
  /** Equal for equal last tables. */
  resultKey: string;
  effects: StepEffect[];
  /** Some rules have not run yet, since the request skipped slow steps. */
  areRulesStale: boolean;
  warnings: Warning[];
}

/** Neighbouring steps that read values and are judged together, or one step that reads none. */
interface Run {
  request: PipelineRequest;
  input: KeyedTable;
  start: number;
  end: number;
  /** An earlier step has not run yet, so the table may lack columns that it will have. */
  isBehind: boolean;
}

type RunResult = KeyedTable & Pick<PipelineResult, "effects" | "warnings">;

/** Whether a step can join the run that `previous` is in, and so share its one pass of judging. */
function joins(previous: Step, step: Step, { recipe }: PipelineRequest): boolean {
  // A fill must know which cells are invalid now, and rules are judged only after a run.
  if (step.op === "fill" && errorRules(recipe).length > 0) return false;
  const [before, own] = [previous, step].map((each) => ({ ...kindOf(each), ...kindOf(each).dependsOn(each) }));
  return before!.values && own!.values && before!.keepsIndex === own!.keepsIndex && (own!.keepsIndex || !own!.pass);
}

/** All that a step's slow work depends on, beside its table. */
const workKey = (step: Step, { rulesKey }: PipelineRequest): string =>
  JSON.stringify(step) + (kindOf(step).dependsOn(step).rules ? rulesKey : "");

const stepKey = (step: Step, request: PipelineRequest): string =>
  workKey(step, request) + (kindOf(step).dependsOn(step).weights ? request.weightsKey : "");

function effectOf(before: AnyTable, { table, ...counts }: Omit<StepOutcome, "warnings">): StepEffect {
  const width = ({ scoredColumns }: AnyTable): number => countSet(scoredColumns, 0, scoredColumns);
  const rows = table.keptCounts === before.keptCounts ? 0 : sumOf(before.keptCounts) - sumOf(table.keptCounts);
  return { ...NO_EFFECT, ...counts, rows, columns: Math.max(0, width(before) - width(table)) };
}

/** What to report of a step that is left out because of this error. Any other error is thrown again. */
function leftOut(
  error: unknown,
  position: number,
  request: PipelineRequest,
  isBehind: boolean,
): [Partial<StepEffect>, Warning[]] {
  if (error === NOT_RUN_YET || (isBehind && error instanceof LacunaError)) return [{ isStale: true }, []];
  if (!(error instanceof LacunaError)) throw error;
  if (error.code === "needs-rows") {
    const message = `Step ${position + 1} is left out of these figures, since it needs the rows.`;
    return [{ needsRows: true }, [{ code: "needs-rows", message }]];
  }
  if (error.code !== "bad-step" || !request.skipFailedSteps) throw error;
  return [{ error: error.message }, [{ code: "step-failed", message: `${error.message} It is left out.` }]];
}

/** Counts the cells that a run of steps changes, and brings the pattern index up to date, in one pass. */
async function judgeRun(
  context: QueryContext,
  { request, input }: Run,
  result: RunResult,
  editCounts: number[],
): Promise<RunResult> {
  const edits = result.table.edits.slice(input.table.edits.length);
  if (edits.length === 0) return result;
  const table = requireRows({ ...result.table, edits: input.table.edits }, "A step");
  // The same steps in two runs have other findings, and number their patterns otherwise, so the key marks the end.
  const key = `${result.key} judged`;
  const work = { ...request, table, tableKey: input.key, key };
  const findings = await runOnce(context, work, ({ job }) => judgeEdits(table, edits, job)).catch((error: unknown) => {
    if (error !== NOT_RUN_YET) throw error;
  });
  // The edits need no pass, so the rows can show them before they are counted.
  if (!findings) {
    const effects = result.effects.map((effect, at) => ({ ...effect, isStale: effect.isStale || editCounts[at]! > 0 }));
    return { ...result, key: `${result.key} stale`, effects };
  }
  const changed = [...findings.changed];
  const effects = result.effects.map((effect, at) => ({
    ...effect,
    changed: sum(changed.splice(0, editCounts[at])),
  }));
  return { ...result, key, effects, table: withJudgedEdits(table, edits, findings) };
}

async function applyRun(context: QueryContext, run: Run): Promise<RunResult> {
  const { request, start, end } = run;
  const result: RunResult = { ...run.input, effects: [], warnings: [] };
  const editCounts: number[] = [];
  for (let position = start; position < end; position++) {
    const [step, { table, key: tableKey }] = [request.steps[position]!, result];
    const key = tableKey + stepKey(step, request);
    const title = titleOf(step, position);
    const stepContext: StepContext = {
      position,
      title,
      newArray: request.newArray,
      scoresOf: (scored) => request.scorer.score(scored).scores,
      // Its messages name the step by its place.
      once: (work) =>
        runOnce(
          context,
          { ...request, table, tableKey, key: tableKey + workKey(step, request) + position, title },
          work,
        ),
    };
    try {
      const { warnings = [], ...outcome }: StepOutcome = isOn(step)
        ? await kindOf(step).apply(table, step, stepContext)
        : { table };
      result.effects.push(effectOf(table, outcome));
      result.warnings.push(...warnings);
      if (isOn(step)) Object.assign(result, { table: outcome.table, key });
    } catch (error) {
      const [effect, warnings] = leftOut(
        error,
        position,
        request,
        run.isBehind || result.effects.some(({ isStale }) => isStale),
      );
      result.effects.push({ ...NO_EFFECT, ...effect });
      result.warnings.push(...warnings);
      // What follows would start from another table than it will once this step has run.
      if (effect.isStale) result.key = `${key} stale`;
    }
    editCounts.push(result.table.edits.length - table.edits.length);
  }
  return kindOf(request.steps[start]!).keepsIndex ? result : judgeRun(context, run, result, editCounts);
}

/** Kept for a whole run and not for each step, since each of these tables has a pattern index of its own. */
const slowRun = memoize({
  key: ({ request, input, start, end }: Run) => [
    input.key,
    start,
    request.steps.slice(start, end).map((step) => stepKey(step, request)),
    request.skipFailedSteps,
  ],
  keep: KEPT_BYTES,
  sizeOf: ({ table }: RunResult) => indexBytes(table),
  compute: applyRun,
});

/** Takes the table through the steps. One that reads values runs again only when what it depends on has changed. */
export async function runSteps(context: QueryContext, request: PipelineRequest): Promise<PipelineResult> {
  const { source, steps, skipSlowSteps } = request;
  const result: Omit<PipelineResult, "resultKey"> = {
    tables: [source.table],
    effects: [],
    warnings: [],
    areRulesStale: source.isStale,
  };
  let input: KeyedTable = source;
  for (let start = 0, end = 1; start < steps.length; start = end++) {
    const followsSlider = !kindOf(steps[start]!).dependsOn(steps[start]!).values;
    while (end < steps.length && joins(steps[end - 1]!, steps[end]!, request)) end++;
    const run = { request, input, start, end, isBehind: result.effects.some(({ isStale }) => isStale) };
    const known = followsSlider ? undefined : skipSlowSteps ? slowRun.peek(context, run) : await slowRun(context, run);
    const { table, key, effects, warnings } = known ?? (await applyRun(context, run));
    // Steps that follow a slider change no value, and judging rules again after them would read rows during a drag.
    const next =
      followsSlider || table === input.table
        ? { table, key, isStale: false }
        : await markInvalid(context, request, { table, key });
    input = next;
    result.areRulesStale ||= next.isStale;
    result.tables.push(...effects.map(() => next.table));
    result.effects.push(...effects);
    result.warnings.push(...warnings);
  }
  return { ...result, resultKey: input.key };
}
