import type { z } from "zod";
import { respelling, valueEdit, withEdits } from "../table/edits.ts";
import { keepsColumn } from "../table/table.ts";
import { collapseSpaces, trimBlanks } from "../values/white-space.ts";
import { listed, quoted } from "../wording.ts";
import { namedColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";
import { onCells, rowsOf, valueStepSchema } from "./where.ts";

const schema = (z: Zod) =>
  valueStepSchema(z, "trim", { columns: z.array(z.string()).min(1).optional(), inner: z.boolean().optional() });

export type Trim = z.infer<ReturnType<typeof schema>>;

export const trim: StepKind<Trim> & { schema: typeof schema } = {
  schema,
  describe: ({ columns }) => `trim ${columns ? listed(columns.map(quoted)) : "every column"}`,
  dependsOn: onCells,

  async apply(input, step, context) {
    const table = requireRows(input, "Trimming");
    const named = step.columns?.map((name) => namedColumn(table, name, context.title)) ?? table.columns.keys();
    const columns = [...new Set(named)].filter((column) => keepsColumn(table, column));
    const change = respelling(step.inner ? (text) => collapseSpaces(trimBlanks(text)) : trimBlanks);
    const rows = await rowsOf(step, context);
    const edits = columns.map((column) => valueEdit(table, column, step.op, change, rows));
    return { table: withEdits(table, edits) };
  },
};
