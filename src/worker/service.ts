import { transfer } from "comlink";
import type { PeriodTotals } from "../core/audit/count.ts";
import type { Every } from "../core/audit/types.ts";
import type { Warning } from "../core/errors.ts";
import type { Progress } from "../core/job.ts";
import type { Metadata } from "../core/metadata/types.ts";
import type { Profiles } from "../core/profile/profile.ts";
import type { ReadOverrides } from "../core/read-settings.ts";
import type { AuditSettings, Fill, Recipe } from "../core/recipe/schema.ts";
import type { DataSetReport } from "../core/report/report.ts";
import type { Card } from "../core/scorecard/card.ts";
import type { Cell } from "../core/table.ts";
import { Engine } from "../engine/engine.ts";
import type { ExportChoice } from "../engine/export.ts";
import type { Backtest, FillPreview } from "../engine/fill-reports.ts";
import type { Insights } from "../engine/insights.ts";
import { startJob } from "../engine/job.ts";
import type { DataSet } from "../engine/scorecard.ts";
import type { Provenance } from "../engine/subject.ts";
import type { Audit } from "../engine/timeline.ts";
import type {
  Description,
  Details,
  ExportResult,
  Question,
  RowOrder,
  RowRequest,
  RowWindow,
  Summary,
} from "../engine/types.ts";
import { parseLink } from "../io/portal/link.ts";
import type { Bytes } from "../io/source.ts";
import { blobSink } from "../io/spool.ts";
import { disposableMatcher } from "./match-pattern.ts";
import type { SqlRequest } from "./spark-sql.ts";
import { warmUp } from "./warm-up.ts";

/** A drag's request holds the background passes this long, which leaves the processor to its next one. */
const DRAG_HOLD_MS = 250;

/** The page's side of an export. */
export interface ExportTarget {
  write(bytes: Bytes): Promise<void>;
  progress(progress: Progress): void;
}

export interface Fetched {
  source: File;
  metadata: Metadata | undefined;
  warnings: Warning[];
}

/** What a worker offers the page: the engine, over one file, in calls whose arguments can cross to it. */
export class TableService {
  private stopWarmUp: (() => void) | undefined;
  private engine!: Engine;
  private exporting = new AbortController();

  warmUp(): void {
    this.stopWarmUp ??= warmUp();
  }

  /** Ending the worker cancels it. */
  async download(link: string, token: string | undefined, onProgress: (progress: Progress) => void): Promise<Fetched> {
    const { download } = await import("../io/portal/download.ts");
    const job = startJob(undefined, onProgress);
    const { name, sink, metadata, warnings } = await download(parseLink(link), {
      newSink: async () => blobSink(),
      job,
      token,
    });
    return { source: new File(sink.parts, name, { lastModified: 0 }), metadata, warnings };
  }

  open(
    file: Blob,
    provenance: Provenance,
    onProgress: (progress: Progress) => void,
    onAnalysis: (progress: Progress | null) => void,
  ): void {
    this.stopWarmUp?.();
    this.engine = new Engine(file, { provenance, onProgress, onAnalysis, matchPattern: disposableMatcher() });
  }

  /** Takes a lock for as long as the worker lives. Nothing else tells a page that its worker was killed. */
  holdLock(name: string): Promise<void> {
    return new Promise((held, refused) => {
      navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
    });
  }

  columnNames(read: ReadOverrides): Promise<string[]> {
    return this.engine.columnNames(read);
  }

  /** The description comes along only when it differs from the one that the page has. */
  async summarize(
    question: Question,
    knownKey?: string,
  ): Promise<{ summary: Summary; description: Description | undefined }> {
    if (question.isHurried) this.engine.holdAnalysis(DRAG_HOLD_MS);
    const description = await this.engine.describe(question);
    return {
      summary: await this.engine.summarize(question),
      description: description.key === knownKey ? undefined : description,
    };
  }

  details(question: Question): Promise<Details> {
    return this.engine.details(question);
  }

  rows(question: Question, request: RowRequest): Promise<RowWindow> {
    return this.engine.rows(question, request);
  }

  positionOf(question: Question, order: RowOrder, row: number): Promise<number | null> {
    return this.engine.positionOf(question, order, row);
  }

  cells(question: Question, rows: number[], columns: number[]): Promise<Cell[][]> {
    return this.engine.cells(question, rows, columns);
  }

  /** Apart from `insight`, since a callback crosses to a worker only as an argument of its own. */
  async profiles(question: Question, onInterim: (profiles: Profiles) => unknown): Promise<Profiles> {
    return (await this.engine.insights(question)).profiles(onInterim);
  }

  async insight(question: Question, what: keyof Insights, args: unknown[]): Promise<unknown> {
    const insights = await this.engine.insights(question);
    return Reflect.apply(insights[what], insights, args);
  }

  backtest(question: Question, step: Fill, position: number): Promise<Backtest> {
    return this.engine.backtest(question, step, position);
  }

  previewFill(question: Question): Promise<FillPreview> {
    return this.engine.previewFill(question);
  }

  audit(question: Question, settings: AuditSettings, asOf?: string): Promise<Audit> {
    return this.engine.audit(question, settings, asOf);
  }

  async likelyPeriod(question: Question, settings: AuditSettings): Promise<Every> {
    return (await this.engine.overTime(question, settings)).timeline.likelyPeriod();
  }

  async periodTotals(question: Question, settings: AuditSettings, column: number): Promise<PeriodTotals> {
    return (await this.engine.overTime(question, settings)).timeline.totals(column);
  }

  scorecard(question: Question, dataSet: DataSet): Promise<Card> {
    return this.engine.scorecard(question, dataSet);
  }

  report(question: Question, dataSet: DataSet, withValues: boolean): Promise<DataSetReport> {
    return this.engine.report(question, dataSet, withValues);
  }

  stopAnalysis(): void {
    this.engine.stopAnalysis();
  }

  compareContexts(question: Question): Promise<Summary[]> {
    return this.engine.compareContexts(question);
  }

  excerpt(question: Question): Promise<string[]> {
    return this.engine.excerpt(question);
  }

  settledRecipe(question: Question): Promise<Recipe> {
    return this.engine.savedRecipe(question);
  }

  ownRecipe(): Promise<Recipe | undefined> {
    return this.engine.ownRecipe();
  }

  summaryFile(question: Question): Promise<string> {
    return this.engine.summaryFile(question);
  }

  async sparkSql(question: Question, request: SqlRequest): Promise<string> {
    return (await import("./spark-sql.ts")).sparkSql(this.engine, question, request);
  }

  cancelReading(except?: Recipe): void {
    this.engine.cancelReading(except);
  }

  export(question: Question, choice: ExportChoice, target: ExportTarget): Promise<ExportResult> {
    this.exporting = new AbortController();
    const sink = { write: (bytes: Bytes) => target.write(transfer(bytes, [bytes.buffer])) };
    return this.engine.export(
      question,
      choice,
      sink,
      startJob(this.exporting.signal, (progress) => target.progress(progress)),
    );
  }

  cancelExport(): void {
    this.exporting.abort();
  }
}
