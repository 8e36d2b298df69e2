import { tidyMarkers } from "../gaps/markers.ts";
import { withColumnSettings } from "../recipe/edit-columns.ts";
import type { Recipe } from "../recipe/schema.ts";
import { newStepPosition } from "../steps/edit-steps.ts";
import type { Step } from "../steps/registry.ts";
import type { Column } from "../table/table.ts";
import type { ProblemKind } from "./kinds.ts";
import type { Problem, ProblemName } from "./problem.ts";

/** A fix names values as they are now, so those that change few values come before those that change many. */
const FIX_ORDER: ProblemKind[] = [
  "disguised-gap",
  "conflict",
  "spelling",
  "wrong-type",
  "odd-format",
  "outlier",
  "damaged-text",
  "whitespace",
  "mixed-format",
  "duplicate",
];

/** Whether a problem has a fix that can be applied without a review. */
export const isLikelyFix = ({ confidence, fix }: Problem): boolean => confidence === "likely" && fix !== null;

const stepsOfFixes = (problems: readonly Problem[]): Step[] =>
  FIX_ORDER.flatMap((kind) => problems.flatMap((problem) => (problem.kind === kind ? (problem.fix?.steps ?? []) : [])));

/** The recipe with these problems' fixes. `columns` are those of the table that the problems were found in. */
export function withFixes(
  recipe: Recipe,
  problems: readonly Problem[],
  columns: readonly Pick<Column, "name" | "firstName" | "markers" | "part">[],
): Recipe {
  const markers = new Map<number, { missing: string[] }>();
  const added = stepsOfFixes(problems);
  for (const { column: name, fix } of problems) {
    const place = columns.findLastIndex((column) => column.name === name);
    if (!fix?.missing) continue;
    // Only a column of the file has a list of missing values.
    if (columns[place]!.part)
      added.unshift({ op: "replace", column: name!, values: fix.missing.map((from) => ({ from, to: null })) });
    else markers.set(place, { missing: tidyMarkers([...columns[place]!.markers, ...fix.missing]) });
  }
  const marked =
    markers.size === 0
      ? recipe
      : withColumnSettings(
          recipe,
          columns.map(({ name, firstName }) => firstName ?? name),
          markers,
        );
  const { steps = [] } = recipe;
  return added.length === 0
    ? marked
    : { ...marked, steps: steps.toSpliced(newStepPosition(steps, added[0]!), 0, ...added) };
}

export const nameOf = ({ kind, column, confidence }: ProblemName): ProblemName => ({ kind, column, confidence });

export const isSameProblem = (one: ProblemName, other: ProblemName): boolean =>
  one.kind === other.kind && one.column === other.column && one.confidence === other.confidence;

export const isDismissed = ({ notProblems = [] }: Recipe, { kind, column, confidence }: ProblemName): boolean =>
  notProblems.some(
    (each) => each.kind === kind && (each.column ?? null) === column && (each.confidence ?? confidence) === confidence,
  );

export const withDismissed = (recipe: Recipe, { kind, column, confidence }: ProblemName): Recipe => ({
  ...recipe,
  notProblems: [...(recipe.notProblems ?? []), { kind, ...(column !== null && { column }), confidence }],
});
