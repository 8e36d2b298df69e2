import type { Recipe } from "../../core/recipe/schema.ts";
import type { Chip } from "../../core/rows/chips.ts";
import { type Focus, focusedRows, rowsWhoseCell } from "../../core/rows/focus.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import type { RowSelection } from "../../core/rows/selection.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { invalidRows } from "../../core/rules/invalid-cells.ts";
import { binOf } from "../../core/score/statistics.ts";
import { requireRows } from "../../core/steps/step.ts";
import { byFirstName } from "../../core/table/find-column.ts";
import { inherited } from "../../core/table/reindex.ts";
import type { PatternIndex } from "../../core/table/table.ts";
import { groupingWith } from "../analysis/groups.ts";
import { rowsOfProblems } from "../analysis/problems.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { ruleKey, ruleResults } from "../rules/results.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import { rankingOf } from "../steps/figures.ts";
import type { RowOrder } from "../types.ts";
import { readingOf, rowsMeeting, shownColumn } from "./conditions.ts";

export const SHOWING_ROWS = "Showing or writing rows";

interface Focusing {
  evaluation: Evaluation;
  recipe: Recipe;
  focus: Focus;
  rulesKey: unknown;
}

/** The rows behind something that was clicked. */
const rowsInFocus = memoize({
  key: ({ evaluation, focus, rulesKey }: Focusing) => [
    focus.cell ? shownColumn(evaluation, focus.cell.column).key : evaluation.bound.id,
    focus,
    rulesKey,
  ],
  keep: 24,
  async compute(context, { evaluation, recipe, focus }): Promise<RowSet> {
    const { bound } = evaluation;
    const { group, cell, times, breaking } = focus;
    if (breaking !== undefined)
      return (await import("../analysis/compliance.ts")).rowsViolating(context, bound, recipe, breaking);
    if (times)
      return new (await import("../analysis/timeline.ts")).Timeline(context, bound, recipe, times.settings).rowsIn(
        times,
      );
    const shown = cell && shownColumn(evaluation, cell.column);
    return focusedRows(
      bound.table.index,
      focus,
      group && (await groupingWith(context, bound, group)),
      shown && (await rowsWhoseCell(shown.table, cell, await readingOf(context, shown), backgroundJobOf(context))),
    );
  },
});

/** The same sets give the same object, so that what is worked out from it is kept too. */
const intersections = new WeakMap<RowSet, { other: RowSet; both: RowSet }>();

function intersection(one: RowSet, other: RowSet): RowSet {
  if (intersections.get(one)?.other !== other) intersections.set(one, { other, both: one.and(other) });
  return intersections.get(one)!.both;
}

async function rowsOfFocus(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  focus: Focus,
): Promise<RowSet> {
  const { bound, source } = evaluation;
  if (focus.condition) return rowsMeeting(context, evaluation, recipe, focus.condition);
  if (focus.problems) {
    const { names, steps } = focus.problems;
    const request = { recipe: { ...recipe, steps }, context: evaluation.context.name, skipFailedSteps: true };
    return rowsOfProblems(context, request, names);
  }
  if (focus.invalid !== undefined) return invalidRows(source.table.index, focus.invalid);
  if (focus.unusable !== undefined) return invalidRows(source.table.index, focus.unusable, true);
  const rulesKey = focus.breaking !== undefined && allRules(recipe).map((rule) => ruleKey(context, rule));
  if (!focus.violating) return rowsInFocus(context, { evaluation, recipe, focus, rulesKey });
  const table = requireRows(bound.table, SHOWING_ROWS);
  const [result] = await ruleResults(context, { bound, table, tableKey: String(bound.id) }, [focus.violating]);
  return result!.rows ?? new RowSet(table.rowCount);
}

/** Each chip's rows are kept apart. A bin needs none, since it picks patterns. */
async function rowsOfChips(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  chips: readonly Chip[],
): Promise<RowSet | undefined> {
  let within: RowSet | undefined;
  const { table } = evaluation.result;
  const lacksColumn = ({ condition, cell }: Focus): boolean =>
    !table.columns[(condition ? byFirstName(table)(condition.column) : cell?.column) ?? -1];
  for (const { focus, needsStep } of chips) {
    if (focus.bin !== undefined || (needsStep && lacksColumn(focus))) continue;
    const rows = await rowsOfFocus(context, evaluation, recipe, focus);
    within = within ? intersection(within, rows) : rows;
  }
  return within;
}

const countedSets = new WeakMap<RowSet, { index: PatternIndex; counts: Float64Array }>();

function countsWithin(rows: RowSet, index: PatternIndex): Float64Array {
  if (countedSets.get(rows)?.index !== index) {
    const counts = new Float64Array(index.patterns.size);
    rows.forEach((row) => counts[index.rowPatterns.of(row)]!++);
    countedSets.set(rows, { index, counts });
  }
  return countedSets.get(rows)!.counts;
}

/** The rows that a filter lets through, in the order asked for. */
export async function selectRows(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  { show, chips = [], worstFirst }: RowOrder,
): Promise<RowSelection> {
  const { judged, result } = evaluation;
  const { index, keptCounts } = requireRows(result.table, SHOWING_ROWS);
  const within = await rowsOfChips(context, evaluation, recipe, chips);
  const bins = chips.flatMap(({ focus }) => focus.bin ?? []);
  const [scores, judgedCounts] = [inherited(judged.scores, index), inherited(judged.table.keptCounts, index)];
  const counts = (within ? countsWithin(within, index) : index.patterns.counts).map((count, pattern) => {
    const shown = show === "all" || keptCounts[pattern]! > 0 === (show === "kept");
    const inBin = bins.every((bin) => judgedCounts[pattern]! > 0 && binOf(scores[pattern]!) === bin);
    return shown && inBin ? count : 0;
  });
  return {
    rowPatterns: index.rowPatterns,
    within,
    counts,
    worstFirst: worstFirst ? { scores, ranking: rankingOf(scores) } : null,
  };
}
