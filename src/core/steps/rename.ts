import type { z } from "zod";
import { withColumn } from "../table/reindex.ts";
import { quoted } from "../wording.ts";
import { presentColumn, requireFreeNames } from "./columns.ts";
import type { StepKind, Zod } from "./step.ts";
import { newNameSchema, onCells } from "./where.ts";

const schema = (z: Zod) =>
  z.strictObject({
    op: z.literal("rename"),
    enabled: z.boolean().optional(),
    column: z.string(),
    to: newNameSchema(z),
  });

export type Rename = z.infer<ReturnType<typeof schema>>;

export const rename: StepKind<Rename> & { schema: typeof schema } = {
  schema,
  describe: ({ column, to }) => `rename ${quoted(column)} to ${quoted(to)}`,
  // It reads nothing itself, but a rule may name the new column.
  dependsOn: () => onCells({}),
  newNames: ({ to }) => [to],

  apply(table, step, { title }) {
    const column = presentColumn(table, step.column, title);
    requireFreeNames(table, [step.to], column, title);
    const { name, firstName = name } = table.columns[column]!;
    return { table: withColumn(table, column, { name: step.to, firstName }) };
  },
};
