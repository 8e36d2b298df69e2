import type { z } from "zod";
import { textEdit, withEdits } from "../table/edits.ts";
import { columnNames, keepsColumn } from "../table/table.ts";
import { collapseSpaces, trimBlanks } from "../values/white-space.ts";
import { listed, quoted } from "../wording.ts";
import { requireRows, stepColumnFinder, type StepKind, stepTitle, type Zod } from "./step.ts";

const schema = (z: Zod) =>
  z.strictObject({
    op: z.literal("trim"),
    enabled: z.boolean().optional(),
    columns: z.array(z.string()).min(1).optional(),
    inner: z.boolean().optional(),
  });

export type Trim = z.infer<ReturnType<typeof schema>>;

const describe = ({ columns }: Trim): string => `trim ${columns ? listed(columns.map(quoted)) : "every column"}`;

/** The places among `names` of the columns that a step trims, each once. */
export function trimmedColumns(step: Trim, names: readonly string[], position: number): number[] {
  const placeOf = stepColumnFinder(names, stepTitle(position, describe(step)));
  return step.columns ? [...new Set(step.columns.map(placeOf))] : [...names.keys()];
}

export const trim: StepKind<Trim> & { schema: typeof schema } = {
  schema,
  describe,
  dependsOn: () => ({ values: true, weights: false, otherRows: false }),

  apply(input, step, { position }) {
    const table = requireRows(input, "Trimming");
    const change = step.inner ? (text: string) => collapseSpaces(trimBlanks(text)) : trimBlanks;
    const columns = trimmedColumns(step, columnNames(table), position).filter((column) => keepsColumn(table, column));
    return {
      table: withEdits(
        table,
        columns.map((column) => textEdit(table, column, "trim", change)),
      ),
    };
  },
};
