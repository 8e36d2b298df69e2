import type { Job } from "../core/job.ts";
import type { ReadOverrides } from "../core/read-settings.ts";
import { contextsOf } from "../core/recipe/contexts.ts";
import type { AuditSettings, Fill, Recipe } from "../core/recipe/schema.ts";
import { settleRecipe } from "../core/recipe/settle.ts";
import type { DataSetReport } from "../core/report/report.ts";
import { positionOf } from "../core/rows/selection.ts";
import type { ScoreReport } from "../core/score/report.ts";
import type { Card } from "../core/scorecard/card.ts";
import type { Stage } from "../core/steps/stage.ts";
import type { Cell, Table } from "../core/table.ts";
import { blobSource, type ByteSink, type ByteSource } from "../io/source.ts";
import { withDateOrders } from "./date-orders.ts";
import { type ExportChoice, exportRows, numberColumnsOf } from "./export.ts";
import type { Backtest, FillPreview } from "./fill-reports.ts";
import { loadedInTurn } from "./in-turn.ts";
import { Insights } from "./insights.ts";
import { startJob } from "./job.ts";
import { readCells, rowWindow } from "./row-window.ts";
import type { DataSet } from "./scorecard.ts";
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
import { type EngineOptions, Workings } from "./workings.ts";

const fillReports = loadedInTurn(() => import("./fill-reports.ts"));

export type { EngineOptions };

/**
 * One file, and every question about it. Each call brings its recipe, and the engine redoes only the work that the
 * changed part of it needs: the file is read again for markers and read settings, never for weights or thresholds.
 */
export class Engine {
  private readonly work: Workings;

  constructor(input: Blob | ByteSource, options: EngineOptions = {}) {
    this.work = new Workings(input instanceof Blob ? blobSource(input) : input, options);
  }

  /** The names that the first records give. For delimited text, the rest of the file is not read. */
  async columnNames(read: ReadOverrides = {}): Promise<string[]> {
    return this.work.file.columnNames(read, this.work.newJob());
  }

  /** The recipe that a summary was counted under. No other file has one. */
  ownRecipe(): Promise<Recipe | undefined> {
    return this.work.file.ownRecipe(this.work.newJob());
  }

  async describe(question: Question): Promise<Description> {
    return (await this.work.subjectOf(question)).description;
  }

  summarize(question: Question): Promise<Summary> {
    return this.work.summarize(question);
  }

  /** Every figure of the file as it is, before any step. */
  async score({ recipe, context }: Question): Promise<ScoreReport> {
    return (await import("./reports.ts")).scoreReport(
      await this.work.evaluate({ recipe: { ...recipe, steps: [] }, context }),
    );
  }

  async details(question: Question): Promise<Details> {
    return (await this.work.evaluate(question)).details();
  }

  async rows(question: Question, request: RowRequest): Promise<RowWindow> {
    const evaluation = await this.work.evaluate(question);
    return rowWindow(evaluation, await this.work.select(evaluation, question, request), request);
  }

  /** Where a row of the file stands in an order, or null when the filter leaves it out. */
  async positionOf(question: Question, order: RowOrder, row: number): Promise<number | null> {
    return positionOf(await this.work.select(await this.work.evaluate(question), question, order), row);
  }

  /** Profiles, patterns, groups and causes. */
  async insights(question: Question): Promise<Insights> {
    const evaluation = await this.work.evaluate(question);
    return new Insights(this.work.analysisOf(evaluation.subject), evaluation, question.recipe);
  }

  /** Compares the methods that could do this fill, as the step after the recipe's first `position` steps. */
  async backtest(question: Question, step: Fill, position = 0): Promise<Backtest> {
    const recipe = { ...question.recipe, steps: question.recipe.steps?.slice(0, position) };
    const { subject, result, context } = await this.work.evaluate({ ...question, recipe });
    const analysis = this.work.analysisOf(subject);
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
    const { backtestColumn } = await fillReports();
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
    const { subject, result, run } = await this.work.evaluate(question);
    const cells = result.fills.at(-1)!;
    const columns = cells.column !== null && cells.column < subject.table.columns.length ? [cells.column] : [];
    const [profile] = (await this.work.analysisOf(subject).profilesOf(columns, question.recipe, startJob())).values();
    const { fillDistribution } = await fillReports();
    return { effect: run.effects.at(-1)!, distribution: profile ? fillDistribution(profile, cells) : [] };
  }

  /** The rows as they arrived, and their times. */
  async overTime(
    question: Question,
    settings: AuditSettings,
  ): Promise<{ table: Table; stage: Stage; timeline: Timeline }> {
    const { subject, source } = await this.work.evaluate({ ...question, isHurried: true });
    return {
      table: subject.table,
      stage: source,
      timeline: await this.work.timelineOf(subject, question.recipe, settings),
    };
  }

  async audit(question: Question, settings: AuditSettings, asOf?: string): Promise<Audit> {
    const { stage, timeline } = await this.overTime(question, settings);
    return timeline.audit(stage, asOf);
  }

  /** The open-data metrics, with their evidence. */
  async scorecard(question: Question, dataSet: DataSet): Promise<Card> {
    return (await this.work.judgeOf(await this.work.subjectOf(question), question.recipe)).card(dataSet);
  }

  /** The scorecard with row scores, the recipe's audit and a fix list. It holds cell values only `withValues`. */
  async report(question: Question, dataSet: DataSet, withValues = false): Promise<DataSetReport> {
    const summary = await this.summarize({ ...question, isHurried: true });
    const settings = question.recipe.audit;
    const judge = await this.work.judgeOf(await this.work.subjectOf(question), question.recipe);
    return judge.report(dataSet, summary, settings && (() => this.audit(question, settings)), withValues);
  }

  /** Makes the passes over values wait this long, from now. */
  holdAnalysis(ms: number): void {
    this.work.holdAnalysis(ms);
  }

  stopAnalysis(): void {
    this.work.stopAnalysis();
  }

  /** The same data under each of the recipe's contexts. */
  async compareContexts({ recipe }: Question): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (const { name } of contextsOf(recipe)) summaries.push(await this.summarize({ recipe, context: name }));
    return summaries;
  }

  /** The first lines of the file as it is saved. */
  async excerpt(question: Question): Promise<string[]> {
    return (await this.work.subjectOf(question)).table.excerpt();
  }

  /** Whole cells, as saved. */
  async cells(question: Question, rows: number[], columns: number[]): Promise<Cell[][]> {
    return readCells(await this.work.evaluate(question), rows, columns);
  }

  /** The recipe with every column and its markers written out, so that the next file is judged the same way. */
  async settledRecipe(question: Question, withTypes = false): Promise<Recipe> {
    const { description } = await this.work.subjectOf(question);
    const { countedUnder } = description;
    // In a summary, what decides the gaps is fixed.
    const fixed = countedUnder && {
      read: countedUnder.read,
      missing: countedUnder.missing,
      columns: countedUnder.columns,
    };
    return settleRecipe({ ...question.recipe, ...fixed }, description.columns, withTypes);
  }

  /** The settled recipe as it is saved for the next file, with the order of day and month too. */
  async savedRecipe(question: Question, withTypes = false): Promise<Recipe> {
    const subject = await this.work.subjectOf(question);
    return withDateOrders(await this.settledRecipe(question, withTypes), subject, (columns) =>
      this.work.analysisOf(subject).profilesOf(columns, question.recipe, startJob()),
    );
  }

  /** The table's patterns, by period if the recipe has an audit, as the text of a file that opens like data. */
  async summaryFile(question: Question): Promise<string> {
    const { recipe } = question;
    const subject = await this.work.subjectOf(question);
    const timeline = recipe.audit && (await this.work.timelineOf(subject, recipe, recipe.audit));
    return (await import("./reports.ts")).summaryText(subject, await this.settledRecipe(question), timeline);
  }

  /** The names of the columns that the steps up to this one drop. */
  async droppedThrough({ recipe, context }: Question, position: number): Promise<string[]> {
    const evaluation = await this.work.evaluate({
      recipe: { ...recipe, steps: recipe.steps?.slice(0, position + 1) },
      context,
    });
    return evaluation.summary().result.droppedColumns.map((column) => evaluation.subject.names[column]!);
  }

  /** The recipe is fixed when the call is made; later calls with other recipes do not disturb it. */
  async export(question: Question, choice: ExportChoice, sink: ByteSink, job: Job = startJob()): Promise<ExportResult> {
    const evaluation = await this.work.evaluate(question);
    const filter: RowFilter =
      choice.part === "selected"
        ? (choice.filter ?? { show: "all" })
        : { show: choice.part === "rejected" ? "rejected" : "kept", focus: choice.within };
    const rows = await this.work.select(evaluation, question, { ...filter, worstFirst: false });
    const { subject } = evaluation;
    const numbers = await numberColumnsOf(subject, choice, question.recipe, (columns) =>
      this.work.analysisOf(subject).profilesOf(columns, question.recipe, job),
    );
    return exportRows(evaluation, rows, { ...choice, numbers }, question.recipe, sink, job);
  }

  /** Stops any reading of the file, and any fill, that this recipe does not need. */
  cancelReading(except?: Recipe): void {
    this.work.cancelOthers(except);
  }
}
