import { withFirstSteps } from "../../core/recipe/contexts.ts";
import { type CellChange, type EditedSteps, withCellEdit } from "../../core/steps/edit-cell.ts";
import { requireRows } from "../../core/steps/step.ts";
import type { Table } from "../../core/table/table.ts";
import { jobOf, type Query } from "../context.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";

/** The recipe's steps with one cell of their result changed. Null when the cell has that text already. */
export const editCell: Query<Request & CellChange, EditedSteps | null> = (context, request) => {
  const { recipe } = request;
  const { steps = [], key = [] } = recipe;
  const tableAfter = async (count: number): Promise<Table> => {
    const { result } = await evaluate(context, { ...request, recipe: withFirstSteps(recipe, count) });
    return requireRows(result.table, "Editing");
  };
  return withCellEdit(steps, request, { key, tableAfter, job: jobOf(context) });
};
