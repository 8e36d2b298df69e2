import type { Job, Progress } from "../core/job.ts";
import { bindContext, chooseContext, vanishedColumns } from "../core/recipe/contexts.ts";
import { matchInPlace, type PatternMatcher } from "../core/recipe/pattern.ts";
import type { AuditSettings, Recipe } from "../core/recipe/schema.ts";
import type { RowSelection } from "../core/rows/selection.ts";
import { ArrayPool, freshArray, type NewArray } from "../core/score/array-pool.ts";
import { sourceStage } from "../core/steps/stage.ts";
import { needsRows } from "../core/summary/limits.ts";
import { AnyFile } from "../io/open.ts";
import type { ByteSource } from "../io/source.ts";
import { blobSpool, type SpoolMaker } from "../io/spool.ts";
import { Analysis } from "./analysis.ts";
import { Evaluation } from "./evaluation.ts";
import { loadedInTurn } from "./in-turn.ts";
import { indexKey } from "./index-key.ts";
import { startJob } from "./job.ts";
import type { Judge } from "./scorecard.ts";
import { StepRunner } from "./step-runner.ts";
import { makeSubject, type Provenance, type Subject } from "./subject.ts";
import { TableCache } from "./table-cache.ts";
import type { Timeline } from "./timeline.ts";
import type { Question, RowOrder, Summary } from "./types.ts";

const scorecardModule = loadedInTurn(() => import("./scorecard.ts"));

export interface EngineOptions {
  /** Where temporary copies go. In memory or browser storage, unless given. */
  makeSpool?: SpoolMaker;
  provenance?: Provenance | undefined;
  /** Reads only a sample of a Parquet file. */
  mostParquetRows?: number;
  /** Runs the patterns of column standards. Without it they run in place, where a slow one cannot be stopped. */
  matchPattern?: PatternMatcher;
  /** Told how reading the file is going. */
  onProgress?: (progress: Progress) => void;
  /** Told how the passes over values are going, and null when none is running. */
  onAnalysis?: (progress: Progress | null) => void;
}

/** What an engine has worked out about its file, each part kept by the part of the recipe that it depends on. */
export class Workings {
  private readonly options: EngineOptions;
  private readonly tables: TableCache;
  readonly file: AnyFile;
  private readonly arrays = new ArrayPool();
  private subject: Subject | undefined;
  private analysis: Analysis | undefined;
  private runner: StepRunner | undefined;
  private last: { contextKey: string; stepsKey: string; evaluation: Evaluation } | undefined;

  constructor(source: ByteSource, options: EngineOptions) {
    this.options = options;
    this.file = new AnyFile(source, options.makeSpool ?? blobSpool, {
      declared: options.provenance?.columns,
      mostParquetRows: options.mostParquetRows,
    });
    this.tables = new TableCache((recipe, job) => this.file.open(recipe, job), options.onProgress);
  }

  newJob(): Job {
    return startJob(undefined, this.options.onProgress);
  }

  cancelOthers(except?: Recipe): void {
    this.tables.cancelOthers(except);
    this.runner?.cancelOthers(except?.steps);
  }

  holdAnalysis(ms: number): void {
    this.analysis?.holdFor(ms);
  }

  stopAnalysis(): void {
    this.analysis?.stop();
  }

  analysisOf(subject: Subject): Analysis {
    if (this.analysis?.table !== subject.table) {
      this.analysis?.stop();
      this.analysis = new Analysis(subject, this.options.onAnalysis);
    }
    return this.analysis;
  }

  async judgeOf(subject: Subject, recipe: Recipe): Promise<Judge> {
    if (subject.table.summary) throw needsRows("A scorecard");
    const { Judge } = await scorecardModule();
    return new Judge(subject, this.analysisOf(subject), recipe, this.options.matchPattern ?? matchInPlace);
  }

  async timelineOf(subject: Subject, recipe: Recipe, settings: AuditSettings): Promise<Timeline> {
    return new (await import("./timeline.ts")).Timeline(this.analysisOf(subject), recipe, settings);
  }

  async select(evaluation: Evaluation, { recipe }: Question, order: RowOrder): Promise<RowSelection> {
    const { subject } = evaluation;
    if (subject.table.summary) throw needsRows("Showing or writing rows");
    const { focus } = order;
    const analysis = this.analysisOf(subject);
    const times = focus?.times;
    if (focus?.breaking !== undefined)
      return evaluation.selection(order, await (await this.judgeOf(subject, recipe)).rowsBreaking(focus.breaking));
    const within = times
      ? await analysis.once("periods", [times, recipe.columns], async () =>
          (await this.timelineOf(subject, recipe, times.settings)).rowsIn(times),
        )
      : focus && (await analysis.focused(focus, recipe, subject.index));
    return evaluation.selection(order, within);
  }

  async subjectOf({ recipe, context }: Question): Promise<Subject> {
    const chosen = chooseContext(recipe, context);
    const table = await this.tables.get(recipe);
    const vanished = vanishedColumns(
      recipe,
      chosen,
      table.columns.map(({ name }) => name),
    );
    const types = recipe.columns?.flatMap(({ name, type, dateFormat }) =>
      (type ?? dateFormat) ? [name, type, dateFormat] : [],
    );
    const key = JSON.stringify([indexKey(recipe), vanished, types ?? []]);
    if (this.subject?.table !== table || this.subject.description.key !== key)
      this.subject = makeSubject(table, recipe, vanished, key, this.options.provenance ?? {});
    return this.subject;
  }

  async summarize(question: Question): Promise<Summary> {
    if (!question.isHurried) return (await this.evaluate(question)).summary();
    return this.arrays.lend(async (newArray) => (await this.evaluate(question, newArray)).summary());
  }

  /** An evaluation in lent arrays is not kept. */
  async evaluate(question: Question, lent?: NewArray): Promise<Evaluation> {
    const { recipe, isHurried = false } = question;
    const subject = await this.subjectOf(question);
    const context = chooseContext(recipe, question.context);
    const steps = recipe.steps ?? [];
    const [contextKey, stepsKey] = [JSON.stringify(context), JSON.stringify(steps)];
    const last =
      this.last?.evaluation.subject === subject && this.last.contextKey === contextKey ? this.last : undefined;
    if (last?.stepsKey === stepsKey && (isHurried || !last.evaluation.run.effects.some(({ isStale }) => isStale)))
      return last.evaluation;

    if (this.runner?.subject !== subject) this.runner = new StepRunner(subject, this.options.onProgress);
    const newArray = lent ?? freshArray;
    const source = last?.evaluation.source ?? sourceStage(subject.index, bindContext(context, subject.names), newArray);
    const analysis = this.analysisOf(subject);
    const run = await this.runner.run({
      source,
      steps,
      weightsKey: contextKey,
      isHurried,
      newArray,
      profilesOf: (columns, job) => analysis.profilesOf(columns, recipe, job),
    });
    const evaluation = new Evaluation(subject, context, steps, run);
    if (!lent) this.last = { contextKey, stepsKey, evaluation };
    return evaluation;
  }
}
