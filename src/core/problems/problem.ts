import type { RowSet } from "../rows/row-set.ts";
import type { Rule } from "../rules/registry.ts";
import type { Step } from "../steps/registry.ts";
import type { ProblemKind } from "./kinds.ts";

/** The fix of a `likely` problem can be accepted unread. */
export type Confidence = "likely" | "possible";

export interface Example {
  value: string;
  count: number;
  /** What the fix writes. Null makes the cell missing. */
  suggestion?: string | null | undefined;
}

export interface Fix {
  steps: Step[];
  /** Values that the problem's column should count as missing. */
  missing?: string[];
}

/** What a problem says, once its cells are known. */
export interface Explanation {
  message: string;
  fix: Fix | null;
  /** A rule that would catch the problem in a later delivery. */
  rule: Rule | null;
}

export interface Problem extends Explanation {
  kind: ProblemKind;
  /** Null for a problem of whole rows. */
  column: string | null;
  /** How many cells have the problem. For a problem of whole rows, how many rows. */
  cells: number;
  confidence: Confidence;
  /** The commonest first. */
  examples: Example[];
}

/** What tells a problem from the others of its table. */
export type ProblemName = Pick<Problem, "kind" | "column" | "confidence">;

/** A detector's judgement of one cell that has a problem. */
export type Verdict = Pick<Example, "suggestion">;

export const NO_SUGGESTION: Verdict = {};

/** A problem that a detector expects. Its cells are those that no better explanation has taken. */
export type Suspicion = {
  confidence: Confidence;
  /** `examples` has each of the cells' values, up to a limit. */
  explain(cells: number, examples: readonly Example[]): Explanation;
} & (
  | { /** Gets a present cell as it is saved. */ judge(text: string): Verdict | undefined }
  | { /** In rising order. */ rows: ReadonlyMap<number, Example> }
);

export interface FoundProblem {
  problem: Problem;
  /** The place of its column. */
  place: number | null;
  rows: RowSet;
  /** All of its values, up to a limit, for a review one by one. */
  values: readonly Example[];
  suggestionOf(row: number, text: string): Verdict["suggestion"];
}
