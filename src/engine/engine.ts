import { columnSettings } from "../core/gaps/rules.ts";
import type { Job, Progress } from "../core/job.ts";
import { chooseContext, contextsOf, vanishedColumns } from "../core/recipe/contexts.ts";
import type { ReadOverrides, Recipe } from "../core/recipe/schema.ts";
import { positionOf, type RowSelection } from "../core/rows/selection.ts";
import type { Cell } from "../core/table.ts";
import { AnyFile } from "../io/open.ts";
import { blobSource, type ByteSink, type ByteSource } from "../io/source.ts";
import { blobSpool, type SpoolMaker } from "../io/spool.ts";
import { Analysis } from "./analysis.ts";
import { Evaluation } from "./evaluation.ts";
import { type ExportChoice, exportRows } from "./export.ts";
import { indexKey } from "./index-key.ts";
import { Insights } from "./insights.ts";
import { startJob } from "./job.ts";
import { readCells, rowWindow } from "./row-window.ts";
import { makeSubject, type Subject } from "./subject.ts";
import { TableCache } from "./table-cache.ts";
import type {
  Description,
  Details,
  ExportResult,
  Question,
  RowOrder,
  RowRequest,
  RowWindow,
  Summary,
} from "./types.ts";

export interface EngineOptions {
  /** Where temporary copies go. In memory or browser storage, unless given. */
  makeSpool?: SpoolMaker;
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
  private last: { contextKey: string; stepsKey: string; evaluation: Evaluation } | undefined;

  constructor(input: Blob | ByteSource, options: EngineOptions = {}) {
    this.options = options;
    this.file = new AnyFile(input instanceof Blob ? blobSource(input) : input, options.makeSpool ?? blobSpool);
    this.tables = new TableCache((recipe, job) => this.file.open(recipe, job), options.onProgress);
  }

  /** The names that the first records give. For delimited text, the rest of the file is not read. */
  async columnNames(read: ReadOverrides = {}): Promise<string[]> {
    return this.file.columnNames(read, startJob(undefined, this.options.onProgress));
  }

  async describe(question: Question): Promise<Description> {
    return (await this.subjectOf(question)).description;
  }

  async summarize(question: Question): Promise<Summary> {
    return (await this.evaluate(question)).summary();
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
    return new Insights(this.analysisOf(evaluation), evaluation, question.recipe);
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
    const { version, read, missing, columns: _, ...rest } = question.recipe;
    const { description, names } = await this.subjectOf(question);
    const settings = columnSettings(question.recipe, names);
    const columns = description.columns.flatMap(({ name, type, markers, vanished }, column) => {
      const own = settings.get(column);
      if (vanished) return own ? [own] : [];
      return [{ name, ...(withTypes && { type }), ...(!missing && { missing: [...markers] }), ...own }];
    });
    return { version, ...(read && { read }), ...(missing && { missing }), columns, ...rest };
  }

  /** The recipe is fixed when the call is made; later calls with other recipes do not disturb it. */
  async export(question: Question, choice: ExportChoice, sink: ByteSink, job: Job = startJob()): Promise<ExportResult> {
    const evaluation = await this.evaluate(question);
    const filter = choice.part === "selected" ? (choice.filter ?? { show: "all" }) : { show: choice.part };
    const rows = await this.select(evaluation, question, { ...filter, worstFirst: false });
    return exportRows(evaluation, rows, choice, question.recipe, sink, job);
  }

  /** Stops any reading of the file that this recipe does not need. */
  cancelReading(except?: Recipe): void {
    this.tables.cancelOthers(except);
  }

  private analysisOf({ subject: { table } }: Evaluation): Analysis {
    if (this.analysis?.table !== table) {
      this.analysis?.stop();
      this.analysis = new Analysis(table, this.options.onAnalysis);
    }
    return this.analysis;
  }

  private async select(evaluation: Evaluation, { recipe }: Question, order: RowOrder): Promise<RowSelection> {
    const within =
      order.focus && (await this.analysisOf(evaluation).focused(order.focus, recipe, evaluation.subject.index));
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
      this.subject = makeSubject(table, recipe, vanished, key);
    return this.subject;
  }

  private async evaluate(question: Question): Promise<Evaluation> {
    const subject = await this.subjectOf(question);
    const context = chooseContext(question.recipe, question.context);
    const steps = question.recipe.steps ?? [];
    const [contextKey, stepsKey] = [JSON.stringify(context), JSON.stringify(steps)];
    const reusable =
      this.last?.evaluation.subject === subject && this.last.contextKey === contextKey ? this.last : undefined;
    if (reusable?.stepsKey === stepsKey) return reusable.evaluation;
    const evaluation = new Evaluation(subject, context, steps, reusable?.evaluation.source);
    this.last = { contextKey, stepsKey, evaluation };
    return evaluation;
  }
}
