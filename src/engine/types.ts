import type { Warning } from "../core/errors.ts";
import type { ColumnGaps, UnweightedCompleteness } from "../core/gaps/completeness.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Chip } from "../core/rows/chips.ts";
import type { Focus } from "../core/rows/focus.ts";
import type { Search } from "../core/rows/search.ts";
import type { Sort } from "../core/sort/sort.ts";
import type { Distribution, Spread } from "../core/score/statistics.ts";
import type { FillCounts, Skipped } from "../core/steps/step.ts";
import type { Cell, Column } from "../core/table/table.ts";
import type { OutputFormat } from "../io/output-format.ts";

/** What every query is about: a recipe, and which of its contexts. The first, unless one is named. */
export interface Request {
  recipe: Recipe;
  context?: string | undefined;
  /** Leaves out the steps that would have to read the file first, and marks them stale. */
  skipSlowSteps?: boolean | undefined;
  /** Leaves out a step that cannot run, and reports its error with its effect. Without this, the query fails. */
  skipFailedSteps?: boolean | undefined;
}

export interface ColumnDescription extends Omit<Column, "origin">, ColumnGaps {
  /** The recipe expects it, and the file lacks it. */
  vanished: boolean;
}

/** What does not change with weights or steps. */
export interface Description extends UnweightedCompleteness {
  /** Equal keys mean equal descriptions. */
  key: string;
  rows: number;
  /** How many files they come from. `read` is that of the first. */
  files: number;
  /** How many distinct patterns of gaps they have. */
  patterns: number;
  /** Set when the file is a summary: the recipe that it was counted under. */
  countedUnder: Recipe | undefined;
  read: ReadInfo;
  columns: ColumnDescription[];
  warnings: Warning[];
}

/** What one step does. */
export interface StepEffect extends FillCounts {
  /** The rows and the columns that it drops. */
  rows: number;
  columns: number;
  /** The cells whose value it changes. */
  changed: number;
  skipped?: Skipped | undefined;
  /** It has not run yet, since the request skipped slow steps. */
  isStale: boolean;
  /** It was left out, since the table is a summary. */
  needsRows?: boolean;
  /** Why it cannot run. It was left out. */
  error?: string;
}

/** What follows a slider. */
export interface Scores {
  context: string;
  /** False when every weight is 0, and the scores mean nothing. */
  weighted: boolean;
  /** The scores of the file as it is, before any step. */
  score: Distribution;
  /** The rows that reach the row threshold, by bin, and those of them that pass it. */
  threshold: { histogram: number[]; passing: number[] };
  /** After every step. */
  result: { rows: number; mean: number | null; droppedColumns: number[] };
  steps: StepEffect[];
  /** The invalid cells of each column, before any step. Undefined when there are none. */
  invalid: number[] | undefined;
  /** How many error-level rules cannot be judged, and so cost nothing. */
  uncheckedRules: number;
  /** Some rules have not run yet, since the request skipped slow steps. */
  areRulesStale: boolean;
  /** The places in the recipe of those that have yet to run on the file itself. */
  staleRules: number[];
  /** Warnings raised by the steps. */
  warnings: Warning[];
}

/** What waits until the slider is let go. */
export interface ScoreDetails {
  spread: Spread;
  gains: (number | null)[];
  /** The completeness of what the steps leave. */
  result: UnweightedCompleteness;
  filledCells: number;
  guessedCells: number;
  /** The remaining columns of the file, with the parts of a split one in its place. */
  keptColumns: number;
}

interface RowFilter {
  show: "all" | "kept" | "rejected";
  /** All of them must hold. */
  chips?: readonly Chip[] | undefined;
  search?: Search | undefined;
}

export interface RowOrder extends RowFilter {
  worstFirst: boolean;
  /** It takes the place of `worstFirst`. */
  sort?: Sort | undefined;
}

export interface RowRange extends RowOrder {
  /** Lets a long search reply with the matches that it has so far. */
  mayBePartial?: boolean;
  /** From `problemList`. It has the suspected cells marked. */
  searchKey?: string | undefined;
  start: number;
  end: number;
  columns: number[];
}

export type CellState =
  "present" | "filled" | "guessed" | "changed" | "nan" | "empty" | "marker" | "null" | "absent" | "not-applicable";

export interface RowView {
  /** Counted from 0 in the file. */
  row: number;
  score: number;
  presentCells: number;
  applicableCells: number;
  kept: boolean;
  /** Long text is cut short. */
  cells: Cell[];
  states: CellState[];
  /** Why each invalid cell is so, by its place in `cells`. Undefined when none is. */
  reasons?: Record<number, string> | undefined;
  /** What each changed or filled cell held before the steps, in the same way. */
  olds?: Record<number, string> | undefined;
  /** What seems wrong with each suspected cell, by its place in `cells`. */
  suspicions?: Record<number, string> | undefined;
}

/** A column that steps have made, renamed, written or dropped. */
export interface SteppedColumn extends Pick<Column, "name" | "convertedTo"> {
  place: number;
  firstName: string;
  /** The column that it was split from. */
  partOf?: number | undefined;
  isWritten: boolean;
  isDropped: boolean;
}

export interface RowWindow {
  /** The rows that the filter lets through. */
  total: number;
  /** A search goes on, so `total` may still grow. */
  isPartial: boolean;
  start: number;
  columns: number[];
  rows: RowView[];
  /** Undefined when there are none. */
  stepped?: SteppedColumn[];
}

export type ExportPart = "kept" | "rejected" | "selected" | "changes" | "violations";

export interface ExportChoice {
  part: ExportPart;
  format: OutputFormat;
  /** Which rows are the selected ones. */
  filter?: RowFilter & Partial<RowOrder>;
  /** Narrows the kept or rejected rows. */
  within?: Focus | undefined;
  /** Lists the violations in what the steps leave, in place of those in the file. */
  afterSteps?: boolean | undefined;
}

/** Among the rows and columns that the steps keep. */
export interface ChangeCounts {
  filled: number;
  /** Those of the filled cells that are estimates. */
  guessed: number;
  /** Cells whose value a step other than a fill has changed. */
  changed: number;
  /** A cell has a line in the change log for each step that wrote it. */
  logLines: number;
}

export interface ExportResult {
  rows: number;
  columns: number;
  warnings: Warning[];
}
