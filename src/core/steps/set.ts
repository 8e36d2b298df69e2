import type { z } from "zod";
import { ifDifferent, untyped, withEdits } from "../table/edits.ts";
import type { ColumnEdit } from "../table/table.ts";
import { quoted } from "../wording.ts";
import { cellText, decimalOf } from "./cell-text.ts";
import { presentColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";
import { cellValueSchema, onCells, rowsOf, valueStepSchema } from "./where.ts";

const schema = (z: Zod) => valueStepSchema(z, "set", { column: z.string(), value: cellValueSchema(z) });

export type SetValue = z.infer<ReturnType<typeof schema>>;

export const set: StepKind<SetValue> & { schema: typeof schema } = {
  schema,
  describe: ({ column, value }) => `${value === null ? "clear" : "set"} ${quoted(column)}`,
  dependsOn: onCells,

  async apply(input, step, context) {
    const table = requireRows(input, "Setting cells");
    const column = presentColumn(table, step.column, context.title);
    const [text, rows] = [cellText(step.value, decimalOf(table, column)), await rowsOf(step, context)];
    const edit: ColumnEdit = {
      column,
      write: (row, cell) => (rows?.has(row) === false ? undefined : ifDifferent(cell, text)),
      typeAfter: untyped,
      methodOf: () => step.op,
    };
    return { table: withEdits(table, [edit]) };
  },
};
