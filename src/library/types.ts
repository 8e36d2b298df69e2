import type { ReportedPeriod } from "../core/audit/types.ts";
import type { ComparisonReport } from "../core/compare/report.ts";
import type { Warning } from "../core/errors.ts";
import type { Conversion } from "../core/formats.ts";
import type { Problem } from "../core/problems/problem.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { ReportOutline } from "../core/report/outline.ts";
import type { CheckReport } from "../core/rules/report.ts";
import type { ScoreReport } from "../core/score/report.ts";

/** The path of a file or a folder, a blob, or several of those, which are read as one table. */
export type Input = string | Blob | readonly (string | Blob)[];

export interface OpenOptions {
  /** The folder that the paths of a recipe's reference files start from. The working directory, unless given. */
  recipeFolder?: string | undefined;
}

export interface Options {
  /** Without one, every column weighs 1 and there are no steps. A summary brings its own. */
  recipe?: Recipe | undefined;
  /** Which of the recipe's contexts to use. The first, unless given. */
  context?: string | undefined;
}

export interface AuditOptions extends Options {
  /** Judges as at this ISO time, and lists the periods up to it. */
  asOf?: string | undefined;
}

export interface CheckOptions extends Options {
  /** Checks what the recipe's steps leave, in place of the file. */
  afterSteps?: boolean | undefined;
}

export interface ExportOptions extends CheckOptions {
  /** The rows that the steps keep (the default), those that they drop, the log of changed cells, or the violations. */
  part?: "kept" | "rejected" | "changes" | "violations" | undefined;
  /** The file's own, unless given. */
  format?: "same" | Conversion | undefined;
}

export interface ReportOptions extends CheckOptions, AuditOptions {
  /** The report's heading. The file's name, unless given. */
  title?: string | undefined;
  /** Adds the open-data metrics. */
  openData?: boolean | undefined;
  /** Quotes examples of wrong values. Without this, the report holds no cell value. */
  values?: boolean | undefined;
}

export interface ReportResult extends ReportOutline {
  /** One page that needs no script or other file. */
  html: string;
}

export interface CompareOptions extends Options {
  /** The columns by which rows are matched. The recipe's, unless given; an empty list matches no rows. */
  key?: readonly string[] | undefined;
  /** Gets the table of added, removed and changed rows piece by piece. It needs a key. */
  changes?: ((bytes: Uint8Array) => unknown) | undefined;
  /** The format of the table that `changes` gets. CSV, unless given. */
  format?: Conversion | undefined;
  /** Adds the comparison as a page to the result. */
  html?: boolean | undefined;
}

export interface CompareResult extends ComparisonReport {
  html?: string;
  warnings: Warning[];
}

export interface ScoreResult extends ScoreReport {
  /** The mean score of each file, for a table of several. */
  files?: { name: string; rows: number; mean: number | null }[];
  warnings: Warning[];
}

export interface CheckResult extends CheckReport {
  warnings: Warning[];
}

export interface SuggestResult {
  rows: number;
  /** The likely ones first, and then by weighted cells. */
  problems: Problem[];
  /** The recipe with the fixes of all likely problems. */
  recipe: Recipe;
  warnings: Warning[];
}

export interface AuditResult {
  /** How many rows have no readable time. */
  undated: number;
  /** The feed's habits in words, such as "closed at weekends; grows 2% a week". Empty when it shows none. */
  learned: string;
  periods: ReportedPeriod[];
  warnings: Warning[];
}

export interface ExportResult {
  rows: number;
  columns: number;
  warnings: Warning[];
}

/** One open table. It is read again for other markers or read settings, and never for other weights or thresholds. */
export interface Engine {
  /** Scores the file as it is, before any step. */
  score(options?: Options): Promise<ScoreResult>;
  /** Checks the recipe's rules. */
  check(options?: CheckOptions): Promise<CheckResult>;
  /** Finds what seems wrong with the values that the recipe's repairs leave. */
  suggest(options?: Options): Promise<SuggestResult>;
  /** Judges each period by the recipe's `audit`. */
  audit(options?: AuditOptions): Promise<AuditResult>;
  /** Makes a report to forward: a verdict on one page, and then the detail. */
  report(options?: ReportOptions): Promise<ReportResult>;
  /** Compares this delivery, as the old one, with a newer one. Both are judged under one recipe, before any step. */
  compare(newer: Engine, options?: CompareOptions): Promise<CompareResult>;
  /** Runs the recipe's steps, and hands the result to `write` piece by piece, waiting for each call. */
  export(write: (bytes: Uint8Array) => unknown, options?: ExportOptions): Promise<ExportResult>;
  /** Waits for the calls made so far, and lets go of the file and its temporary copies. */
  close(): Promise<void>;
}
