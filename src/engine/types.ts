import type { Warning } from "../core/errors.ts";
import type { FillMethod } from "../core/fill/method-names.ts";
import type { ColumnGaps, UnweightedCompleteness } from "../core/gaps/completeness.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Focus } from "../core/rows/focus.ts";
import type { Distribution, Spread } from "../core/score/statistics.ts";
import type { Cell, Column } from "../core/table.ts";

/** What every request is about: a recipe, and which of its contexts. The first, unless one is named. */
export interface Question {
  recipe: Recipe;
  context?: string | undefined;
  /** During a drag: leave out the fills that would have to be worked out again. */
  isHurried?: boolean;
}

export interface ColumnDescription extends Column, ColumnGaps {
  /** The recipe expects it, and the file lacks it. */
  vanished: boolean;
}

/** What does not change with weights or steps. */
export interface Description extends UnweightedCompleteness {
  /** Equal keys mean equal descriptions. */
  key: string;
  rows: number;
  /** How many distinct patterns of gaps they have. */
  patterns: number;
  /** Set when the file is a summary: the recipe that it was counted under. */
  countedUnder: Recipe | undefined;
  read: ReadInfo;
  columns: ColumnDescription[];
  warnings: Warning[];
}

/** What one step does: the rows and columns that it drops, or the cells that it fills and leaves. */
export interface StepEffect {
  rows: number;
  columns: number;
  filled: number;
  unfilled: number;
  methods: FillMethod[];
  /** It was left out of a hurried answer. */
  isStale: boolean;
  /** It was left out, since the table is a summary. */
  needsRows?: boolean;
}

/** What follows a slider. */
export interface Summary {
  context: string;
  /** False when every weight is 0, and the scores mean nothing. */
  weighted: boolean;
  /** Of the file as it is, before any step. */
  score: Distribution;
  /** The rows that reach the row threshold, by bin, and those of them that pass it. */
  threshold: { histogram: number[]; passing: number[] };
  /** After every step. */
  result: { rows: number; mean: number | null; droppedColumns: number[] };
  steps: StepEffect[];
  /** Of the steps. */
  warnings: Warning[];
}

/** What waits until the slider is let go. */
export interface Details {
  spread: Spread;
  gains: (number | null)[];
  /** Of what the steps leave. */
  result: UnweightedCompleteness;
  filledCells: number;
}

export interface RowFilter {
  show: "all" | "kept" | "rejected";
  /** Only the rows in this bin of the threshold's histogram. */
  bin?: number | undefined;
  focus?: Focus | undefined;
}

export interface RowOrder extends RowFilter {
  worstFirst: boolean;
}

export interface RowRequest extends RowOrder {
  start: number;
  end: number;
  columns: number[];
}

export type CellState = "present" | "filled" | "nan" | "empty" | "marker" | "null" | "absent" | "not-applicable";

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
}

export interface RowWindow {
  /** The rows that the filter lets through. */
  total: number;
  start: number;
  columns: number[];
  rows: RowView[];
}

export type ExportPart = "kept" | "rejected" | "selected" | "changes";

export interface ExportResult {
  rows: number;
  columns: number;
  warnings: Warning[];
}
