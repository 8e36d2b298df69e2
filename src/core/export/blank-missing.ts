import { hasBit } from "../gaps/patterns.ts";
import type { Recipe } from "../recipe/schema.ts";
import { editsByColumn, isFilled, withEdits } from "../table/edits.ts";
import type { ColumnEdit } from "../table/table.ts";
import type { ExportPlan } from "./plan.ts";

/** A choice made on the command line, if any, replaces the recipe's. */
export const withBlankMissing = (recipe: Recipe, blankMissing: boolean | undefined): Recipe =>
  blankMissing === undefined ? recipe : { ...recipe, output: { ...recipe.output, blankMissing } };

/** Empties each missing cell that holds text, such as N/A. It is an edit, so every same-format writer applies it. */
export function withBlankedGaps(plan: ExportPlan): ExportPlan {
  const editsOf = editsByColumn(plan.table.edits);
  const { missing, words } = plan.table.index.patterns;
  const withGaps = new Uint32Array(words);
  missing.forEach((word, at) => (withGaps[at % words]! |= word));
  const columns = new Set(plan.columns.filter((column) => hasBit(withGaps, words, 0, column)));
  const blanks = [...columns].map((column): ColumnEdit => ({
    column,
    write(row, cell, type) {
      const hasText = typeof cell === "string" && (cell !== "" || type !== undefined);
      return hasText && plan.isGap(row, column) && !isFilled(editsOf(column), row) ? null : undefined;
    },
    methodOf: () => "blank",
  }));
  for (const column of plan.editedColumns) columns.add(column);
  const editedColumns = plan.columns.filter((column) => columns.has(column));
  return { ...plan, table: withEdits(plan.table, blanks), editedColumns };
}
