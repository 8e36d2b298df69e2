import type { z } from "zod";
import { LacunaError, type Warning } from "../errors.ts";
import type { Filter } from "../filter/condition.ts";
import type { Job } from "../job.ts";
import type { Profiles } from "../profile/profile.ts";
import type { RowSet } from "../rows/row-set.ts";
import type { NewArray } from "../score/array-pool.ts";
import { type AnyTable, hasRows, type Table } from "../table/table.ts";
import type { ColumnHints, InferredReading } from "../values/infer-reading.ts";

/** Schemas get Zod as an argument, so that only code which checks a recipe has to load it. */
export type Zod = Pick<
  typeof z,
  "array" | "boolean" | "enum" | "int" | "literal" | "null" | "number" | "strictObject" | "string" | "union"
>;

/** What a step's result depends on. The pipeline derives its caching from this alone. */
export interface Dependencies {
  /** It reads cells, and so may be slow. Without this, it works on the pattern index and can follow a slider. */
  values: boolean;
  weights: boolean;
  /** A row's result depends on other rows. */
  otherRows: boolean;
  /**
   * It reads the table before it can act, so the steps before it must have been judged. A step that reads values without
   * this only adds edits: the pipeline judges those of neighbouring steps together, in one pass.
   */
  pass?: boolean;
  /** Its filter asks which cells break a rule. */
  rules?: boolean;
}

/** The way to a table's column profiles, for work that has a job of its own. */
export interface SlowWork {
  job: Job;
  profilesOf(columns: readonly number[]): Promise<Profiles>;
  /** How a column's cells are read, had the recipe said this of it. */
  readingOf(column: number, hints: Partial<ColumnHints>): Promise<InferredReading>;
  /** The remaining rows that meet a filter. Its patterns are known to run in time over the whole of each cell. */
  rowsWhere(filter: Filter): Promise<RowSet>;
}

export interface StepContext {
  /** The step's place in the recipe, counted from 0. */
  position: number;
  /** Starts its messages, as in `Step 2 (trim "city")`. */
  title: string;
  /** The score of each pattern of a table, under the context in use. */
  scoresOf(table: AnyTable): Float64Array;
  newArray: NewArray;
  /** Runs the slow part of the step, unless it has run on the same table before. Call it at most once. */
  once<T>(work: (tools: SlowWork) => Promise<T>): Promise<T>;
}

/** A value that looks like a gap in disguise. */
export interface SuspectedGap {
  name: string;
  /** The file's column whose markers decide whether it is missing. */
  source: number;
  value: string;
  count: number;
}

/** What a fill has done. */
export interface FillCounts {
  filled: number;
  /** Those of the filled cells that are estimates. */
  guessed?: number;
  /** What it has learned from, and perhaps should not have. */
  suspects?: SuspectedGap[];
  /** Why its constant may be a mistake, as a phrase such as `writes "x" among numbers`. */
  doubt?: string | undefined;
  unfilled: number;
  /** The methods that filled something, best first. */
  methods: string[];
}

/** What a step was to change and could not: cells that `convert` cannot read, or edits that find no row. */
export interface Skipped {
  count: number;
  /** The first few, each once. */
  examples: string[];
}

export interface StepOutcome extends Partial<FillCounts> {
  table: AnyTable;
  skipped?: Skipped;
  warnings?: Warning[];
}

export interface StepKind<S> {
  /** The step as a phrase, such as `trim "city"`. */
  describe(step: S): string;
  dependsOn(step: S): Dependencies;
  /** It brings the pattern index up to date itself, so the next step of its kind can follow without a pass. */
  keepsIndex?: true;
  /** The names of the columns that it brings into the table. */
  newNames?(step: S): string[];
  /** Throws a `LacunaError` when it cannot run. */
  apply(table: AnyTable, step: S, context: StepContext): StepOutcome | Promise<StepOutcome>;
}

export const stepTitle = (position: number, description: string): string => `Step ${position + 1} (${description})`;

export const cannotRun = (title: string, cause: string): LacunaError =>
  new LacunaError("bad-step", `${title} cannot run: ${cause}.`);

/** `what` starts the message, as in "A scorecard". */
export function requireRows(table: AnyTable, what: string): Table {
  if (hasRows(table)) return table;
  throw new LacunaError("needs-rows", `${what} needs the rows, and a summary holds only counts. Use the data itself.`);
}
