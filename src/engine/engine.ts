import type { Job, Progress } from "../core/job.ts";
import { bindContext, chooseContext, contextsOf, vanishedColumns } from "../core/recipe/contexts.ts";
import { matchInPlace, type PatternMatcher } from "../core/recipe/pattern.ts";
import type { AuditSettings, Fill, ReadOverrides, Recipe } from "../core/recipe/schema.ts";
import { settleRecipe } from "../core/recipe/settle.ts";
import type { DataSetReport } from "../core/report/report.ts";
import { positionOf, type RowSelection } from "../core/rows/selection.ts";
import type { ScoreReport } from "../core/score/report.ts";
import type { Card } from "../core/scorecard/card.ts";
import { sourceStage, type Stage } from "../core/steps/stage.ts";
import { needsRows } from "../core/summary/limits.ts";
import type { Cell, Table } from "../core/table.ts";
import { AnyFile } from "../io/open.ts";
import { blobSource, type ByteSink, type ByteSource } from "../io/source.ts";
import { blobSpool, type SpoolMaker } from "../io/spool.ts";
import { Analysis } from "./analysis.ts";
import { Evaluation } from "./evaluation.ts";
import { type ExportChoice, exportRows } from "./export.ts";
import type { Backtest, FillPreview } from "./fill-reports.ts";
import { indexKey } from "./index-key.ts";
import { Insights } from "./insights.ts";
import { startJob } from "./job.ts";
import { readCells, rowWindow } from "./row-window.ts";
import type { DataSet, Judge } from "./scorecard.ts";
import { StepRunner } from "./step-runner.ts";
import { makeSubject, type Provenance, type Subject } from "./subject.ts";
import { TableCache } from "./table-cache.ts";
import type { Audit, Timeline } from "./timeline.ts";
import type {
  Description,
  Details,
  ExportResult,
  Question,
  RowFilter,
  RowOrder,
  RowRequest,
  RowWindow,
  Summary,
} from "./types.ts";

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

/**
 * One file, and every question about it. Each call brings its recipe, and the engine redoes only the work that the
 * changed part of it needs: the file is read again for markers and read settings, never for weights or thresholds.
 */
export class Engine {
  private readonly options: EngineOptions;
  private readonly tables: TableCache;
  private readonly file: AnyFile;
  private subject: Subject | undefined;
  private analysis: Analysis | undefined;
  private runner: StepRunner | undefined;
  private last: { contextKey: string; stepsKey: string; evaluation: Evaluation } | undefined;

  constructor(input: Blob | ByteSource, options: EngineOptions = {}) {
    this.options = options;
    this.file = new AnyFile(input instanceof Blob ? blobSource(input) : input, options.makeSpool ?? blobSpool, {
      declared: options.provenance?.columns,
      mostParquetRows: options.mostParquetRows,
    });
    this.tables = new TableCache((recipe, job) => this.file.open(recipe, job), options.onProgress);
  }

  /** The names that the first records give. For delimited text, the rest of the file is not read. */
  async columnNames(read: ReadOverrides = {}): Promise<string[]> {
    return this.file.columnNames(read, startJob(undefined, this.options.onProgress));
  }

  /** The recipe that a summary was counted under. No other file has one. */
  ownRecipe(): Promise<Recipe | undefined> {
    return this.file.ownRecipe(startJob(undefined, this.options.onProgress));
  }

  async describe(question: Question): Promise<Description> {
    return (await this.subjectOf(question)).description;
  }

  async summarize(question: Question): Promise<Summary> {
    return (await this.evaluate(question)).summary();
  }

  /** Every figure of the file as it is, before any step. */
  async score({ recipe, context }: Question): Promise<ScoreReport> {
    return (await import("./reports.ts")).scoreReport(
      await this.evaluate({ recipe: { ...recipe, steps: [] }, context }),
    );
  }

  async details(question: Question): Promise<Details> {
    return (await this.evaluate(question)).details();
  }

  async rows(question: Question, request: RowRequest): Promise<RowWindow> {
    const evaluation = await this.evaluate(question);
    return rowWindow(evaluation, await this.select(evaluation, question, request), request);
  }

  /** Where a row of the file stands in an order, or null when the filter leaves it out. */
  async positionOf(question: Question, order: RowOrder, row: number): Promise<number | null> {
    return positionOf(await this.select(await this.evaluate(question), question, order), row);
  }

  /** Profiles, patterns, groups and causes. */
  async insights(question: Question): Promise<Insights> {
    const evaluation = await this.evaluate(question);
    return new Insights(this.analysisOf(evaluation.subject), evaluation, question.recipe);
  }

  /** Compares the methods that could do this fill, as the step after the recipe's first `position` steps. */
  async backtest(question: Question, step: Fill, position = 0): Promise<Backtest> {
    const recipe = { ...question.recipe, steps: question.recipe.steps?.slice(0, position) };
    const { subject, result, context } = await this.evaluate({ ...question, recipe });
    const analysis = this.analysisOf(subject);
    const { column, by, orderBy, k, match, method } = step;
    const weights = recipe.steps?.some(({ op }) => op === "dropRows") && context;
    const key = [
      subject.description.key,
      recipe.steps,
      weights,
      column,
      by,
      orderBy,
      k,
      match,
      (method === "previous" || method === "linear") && method,
    ];
    const { backtestColumn } = await import("./fill-reports.ts");
    return analysis.once(
      "backtest",
      key,
      (job) =>
        backtestColumn(
          { table: subject.table, stage: result, profilesOf: (columns) => analysis.profilesOf(columns, recipe, job) },
          { ...step, position: undefined },
          job,
        ),
      true,
    );
  }

  /** What the recipe's last step, a fill, does. */
  async previewFill(question: Question): Promise<FillPreview> {
    const { subject, result, run } = await this.evaluate(question);
    const cells = result.fills.at(-1)!;
    const columns = cells.column !== null && cells.column < subject.table.columns.length ? [cells.column] : [];
    const [profile] = (await this.analysisOf(subject).profilesOf(columns, question.recipe, startJob())).values();
    const { fillDistribution } = await import("./fill-reports.ts");
    return { effect: run.effects.at(-1)!, distribution: profile ? fillDistribution(profile, cells) : [] };
  }

  /** The rows as they arrived, and their times. */
  async overTime(
    question: Question,
    settings: AuditSettings,
  ): Promise<{ table: Table; stage: Stage; timeline: Timeline }> {
    const { subject, source } = await this.evaluate({ ...question, isHurried: true });
    return { table: subject.table, stage: source, timeline: await this.timelineOf(subject, question.recipe, settings) };
  }

  async audit(question: Question, settings: AuditSettings, asOf?: string): Promise<Audit> {
    const { stage, timeline } = await this.overTime(question, settings);
    return timeline.audit(stage, asOf);
  }

  /** The open-data metrics, with their evidence. */
  async scorecard(question: Question, dataSet: DataSet): Promise<Card> {
    return (await this.judgeOf(await this.subjectOf(question), question.recipe)).card(dataSet);
  }

  /** The scorecard with row scores, the recipe's audit and a fix list. It holds cell values only `withValues`. */
  async report(question: Question, dataSet: DataSet, withValues = false): Promise<DataSetReport> {
    const summary = await this.summarize({ ...question, isHurried: true });
    const settings = question.recipe.audit;
    const judge = await this.judgeOf(await this.subjectOf(question), question.recipe);
    return judge.report(dataSet, summary, settings && (() => this.audit(question, settings)), withValues);
  }

  stopAnalysis(): void {
    this.analysis?.stop();
  }

  /** The same data under each of the recipe's contexts. */
  async compareContexts({ recipe }: Question): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (const { name } of contextsOf(recipe)) summaries.push(await this.summarize({ recipe, context: name }));
    return summaries;
  }

  /** The first lines of the file as it is saved. */
  async excerpt(question: Question): Promise<string[]> {
    return (await this.subjectOf(question)).table.excerpt();
  }

  /** Whole cells, as saved. */
  async cells(question: Question, rows: number[], columns: number[]): Promise<Cell[][]> {
    return readCells(await this.evaluate(question), rows, columns);
  }

  /** The recipe with every column and its markers written out, so that the next file is judged the same way. */
  async settledRecipe(question: Question, withTypes = false): Promise<Recipe> {
    const { description } = await this.subjectOf(question);
    const { countedUnder } = description;
    // In a summary, what decides the gaps is fixed.
    const fixed = countedUnder && {
      read: countedUnder.read,
      missing: countedUnder.missing,
      columns: countedUnder.columns,
    };
    return settleRecipe({ ...question.recipe, ...fixed }, description.columns, withTypes);
  }

  /** The table's patterns, by period if the recipe has an audit, as the text of a file that opens like data. */
  async summaryFile(question: Question): Promise<string> {
    const { recipe } = question;
    const subject = await this.subjectOf(question);
    const timeline = recipe.audit && (await this.timelineOf(subject, recipe, recipe.audit));
    return (await import("./reports.ts")).summaryText(subject, await this.settledRecipe(question), timeline);
  }

  /** The names of the columns that the steps up to this one drop. */
  async droppedThrough({ recipe, context }: Question, position: number): Promise<string[]> {
    const evaluation = await this.evaluate({
      recipe: { ...recipe, steps: recipe.steps?.slice(0, position + 1) },
      context,
    });
    return evaluation.summary().result.droppedColumns.map((column) => evaluation.subject.names[column]!);
  }

  /** The recipe is fixed when the call is made; later calls with other recipes do not disturb it. */
  async export(question: Question, choice: ExportChoice, sink: ByteSink, job: Job = startJob()): Promise<ExportResult> {
    const evaluation = await this.evaluate(question);
    const filter: RowFilter =
      choice.part === "selected"
        ? (choice.filter ?? { show: "all" })
        : { show: choice.part === "rejected" ? "rejected" : "kept", focus: choice.within };
    const rows = await this.select(evaluation, question, { ...filter, worstFirst: false });
    return exportRows(evaluation, rows, choice, question.recipe, sink, job);
  }

  /** Stops any reading of the file, and any fill, that this recipe does not need. */
  cancelReading(except?: Recipe): void {
    this.tables.cancelOthers(except);
    this.runner?.cancelOthers(except?.steps);
  }

  private analysisOf(subject: Subject): Analysis {
    if (this.analysis?.table !== subject.table) {
      this.analysis?.stop();
      this.analysis = new Analysis(subject, this.options.onAnalysis);
    }
    return this.analysis;
  }

  private async judgeOf(subject: Subject, recipe: Recipe): Promise<Judge> {
    if (subject.table.summary) throw needsRows("A scorecard");
    const { Judge } = await import("./scorecard.ts");
    return new Judge(subject, this.analysisOf(subject), recipe, this.options.matchPattern ?? matchInPlace);
  }

  private async timelineOf(subject: Subject, recipe: Recipe, settings: AuditSettings): Promise<Timeline> {
    return new (await import("./timeline.ts")).Timeline(this.analysisOf(subject), recipe, settings);
  }

  private async select(evaluation: Evaluation, { recipe }: Question, order: RowOrder): Promise<RowSelection> {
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

  private async subjectOf({ recipe, context }: Question): Promise<Subject> {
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

  private async evaluate(question: Question): Promise<Evaluation> {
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
    const source = last?.evaluation.source ?? sourceStage(subject.index, bindContext(context, subject.names));
    const analysis = this.analysisOf(subject);
    const run = await this.runner.run({
      source,
      steps,
      weightsKey: contextKey,
      isHurried,
      profilesOf: (columns, job) => analysis.profilesOf(columns, recipe, job),
    });
    const evaluation = new Evaluation(subject, context, steps, run);
    this.last = { contextKey, stepsKey, evaluation };
    return evaluation;
  }
}
