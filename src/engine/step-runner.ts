import type { Warning } from "../core/errors.ts";
import type { FillResult } from "../core/fill/compute.ts";
import type { FillSource } from "../core/fill/load.ts";
import { sumOf } from "../core/gaps/completeness.ts";
import { countSet } from "../core/gaps/patterns.ts";
import type { Job, Progress } from "../core/job.ts";
import type { Fill, Step } from "../core/recipe/schema.ts";
import type { NewArray } from "../core/score/array-pool.ts";
import { scorePatterns } from "../core/score/row-scores.ts";
import { applyFill } from "../core/steps/apply-fill.ts";
import { dropColumns } from "../core/steps/drop-columns.ts";
import { dropRows } from "../core/steps/drop-rows.ts";
import type { Stage } from "../core/steps/stage.ts";
import { isOn } from "../core/steps/thresholds.ts";
import { startJob } from "./job.ts";
import type { Subject } from "./subject.ts";
import type { StepEffect } from "./types.ts";

/** Beyond those of the recipe at hand, for undo and previews. */
const SPARE_FILLS = 8;
const KEPT_OVERLAYS = 4;
const NO_EFFECT: StepEffect = { rows: 0, columns: 0, filled: 0, unfilled: 0, methods: [], isStale: false };

export interface Run {
  /** The source, and then the table after each step. Fills that follow each other share the last one's. */
  stages: Stage[];
  effects: StepEffect[];
  warnings: Warning[];
}

export interface RunRequest {
  source: Stage;
  steps: readonly Step[];
  /** Equal for equal weights. */
  weightsKey: string;
  /** Leaves out the fills that are not worked out yet. */
  isHurried: boolean;
  newArray: NewArray;
  profilesOf(columns: readonly number[], job: Job): ReturnType<FillSource["profilesOf"]>;
}

type Overlay = Pick<Stage, "patterns" | "rowPatterns" | "counts" | "fills" | "parents">;

/** Moves a key to the end, and forgets the oldest past `most`. */
function remember<T>(cache: Map<string, T>, key: string, value: T, most: number): T {
  cache.delete(key);
  cache.set(key, value);
  for (const oldest of cache.keys()) if (cache.size > most) cache.delete(oldest);
  return value;
}

/** Runs steps on one subject. A fill is worked out again only when a step before it, or a weight that one uses, changes. */
export class StepRunner {
  readonly subject: Subject;
  private readonly onProgress: ((progress: Progress) => void) | undefined;
  private readonly fills = new Map<string, { result: Promise<FillResult>; done?: FillResult }>();
  private readonly overlays = new Map<string, Overlay>();
  private readonly running = new Map<AbortController, { key: string; steps: readonly Step[] }>();

  constructor(subject: Subject, onProgress?: (progress: Progress) => void) {
    this.subject = subject;
    this.onProgress = onProgress;
  }

  /** Stops the fills that these steps do not lead to. */
  cancelOthers(steps: readonly Step[] = []): void {
    for (const [stop, { key, steps: own }] of this.running) {
      if (JSON.stringify(own) === JSON.stringify(steps.slice(0, own.length))) continue;
      stop.abort();
      this.fills.delete(key);
    }
  }

  async run(request: RunRequest): Promise<Run> {
    const { source, steps, weightsKey, newArray } = request;
    const run: Run = { stages: [source], effects: [], warnings: [] };
    let key = "";
    for (let position = 0; position < steps.length; position = run.effects.length) {
      const [step, input] = [steps[position]!, run.stages.at(-1)!];
      if (step.op === "fill") {
        key = await this.runFills(request, run, key);
        continue;
      }
      const output = !isOn(step)
        ? input
        : step.op === "dropRows"
          ? dropRows(input, step, newArray)
          : dropColumns(input, step, newArray);
      const width = ({ columns }: Stage): number => countSet(columns, 0, columns);
      run.stages.push(output);
      run.effects.push({
        ...NO_EFFECT,
        rows: sumOf(input.counts) - sumOf(output.counts),
        columns: width(input) - width(output),
      });
      if (isOn(step)) key += JSON.stringify(step) + (step.op === "dropRows" && step.below ? weightsKey : "");
    }
    return run;
  }

  /** Runs the fills that stand together from the run's next step on, and returns the key of what follows them. */
  private async runFills(request: RunRequest, run: Run, key: string): Promise<string> {
    const input = run.stages.at(-1)!;
    const results: FillResult[] = [];
    // When every fill and their overlay are known, nothing is laid over anything.
    let [stage, laid] = [input, 0];
    const layOver = (): Stage => {
      while (laid < results.length) stage = applyFill(stage, results[laid++]!.cells);
      return stage;
    };
    for (const step of request.steps.slice(run.effects.length)) {
      if (step.op !== "fill") break;
      if (this.subject.table.summary) {
        const message = `Step ${run.effects.length + 1} is left out of these figures, since a fill needs the rows.`;
        if (isOn(step)) run.warnings.push({ code: "needs-rows", message });
        run.effects.push({ ...NO_EFFECT, needsRows: true });
        continue;
      }
      const ownKey = `${key}${run.effects.length}${JSON.stringify(step)}`;
      const isStale = isOn(step) && request.isHurried && !this.fills.get(ownKey)?.done;
      const result =
        isOn(step) && !isStale ? await this.fill(request, ownKey, step, run.effects.length, layOver) : undefined;
      if (result) {
        key = ownKey;
        results.push(result);
        run.warnings.push(...result.warnings);
      }
      run.effects.push({
        ...NO_EFFECT,
        isStale,
        ...(result && { filled: result.cells.rows.length, unfilled: result.unfilled, methods: result.methods }),
      });
    }
    const { patterns, rowPatterns, counts, fills, parents } =
      results.length === 0 ? input : (this.overlays.get(key) ?? layOver());
    // The input's counts may be on loan.
    const own = results.length > 0 && counts === input.counts ? counts.slice() : counts;
    const overlay = { patterns, rowPatterns, counts: own, fills, parents };
    if (results.length > 0) remember(this.overlays, key, overlay, KEPT_OVERLAYS);
    const output =
      results.length === 0
        ? input
        : { ...input, ...overlay, scores: scorePatterns(patterns, input.weighting, request.newArray) };
    while (run.stages.length <= run.effects.length) run.stages.push(output);
    return key;
  }

  private fill(
    { steps, profilesOf }: RunRequest,
    key: string,
    step: Fill,
    position: number,
    stageOf: () => Stage,
  ): Promise<FillResult> {
    const most = steps.length + SPARE_FILLS;
    if (this.fills.has(key)) return remember(this.fills, key, this.fills.get(key)!, most).result;
    const stop = new AbortController();
    const job = startJob(stop.signal, (progress) =>
      this.onProgress?.({ ...progress, task: `Filling ${step.column}: ${progress.task.toLowerCase()}` }),
    );
    const source = {
      table: this.subject.table,
      stage: stageOf(),
      profilesOf: (columns: readonly number[]) => profilesOf(columns, job),
    };
    this.running.set(stop, { key, steps: steps.slice(0, position + 1) });
    const result = import("../core/fill/compute.ts").then(({ computeFill }) =>
      computeFill(source, this.subject.names, { ...step, position }, job),
    );
    const entry: { result: Promise<FillResult>; done?: FillResult } = { result };
    void result
      .then(
        (done) => (entry.done = done),
        () => this.fills.get(key) === entry && this.fills.delete(key),
      )
      .then(() => this.running.delete(stop));
    return remember(this.fills, key, entry, most).result;
  }
}
