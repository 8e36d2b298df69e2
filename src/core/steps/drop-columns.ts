import type { z } from "zod";
import { columnGaps } from "../gaps/completeness.ts";
import { columnMask } from "../gaps/patterns.ts";
import { isUnder } from "../score/row-scores.ts";
import { withoutColumns } from "../table/reindex.ts";
import { isScored } from "../table/table.ts";
import { listed, quoted } from "../wording.ts";
import { namedColumn } from "./columns.ts";
import type { StepKind, Zod } from "./step.ts";
import { onCells } from "./where.ts";

const schema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("dropColumns"),
      enabled: z.boolean().optional(),
      below: z.number().min(0).max(1).optional(),
      columns: z.array(z.string()).min(1).optional(),
    })
    .refine(
      ({ below, columns }) => (below === undefined) !== (columns === undefined),
      'needs either "below" or "columns"',
    );

export type DropColumns = z.infer<ReturnType<typeof schema>>;

export const dropColumns: StepKind<DropColumns> & { schema: typeof schema } = {
  schema,
  describe: ({ columns }) => `drop ${columns ? listed(columns.map(quoted)) : "columns"}`,
  // Dropping by name reads nothing itself, but a rule on whole rows must be judged again.
  dependsOn: ({ columns }) => (columns ? onCells({}) : { values: false, weights: false, otherRows: true }),

  apply(table, { below = 0, columns }, { title }) {
    if (columns)
      return {
        table: withoutColumns(
          table,
          columns.map((name) => namedColumn(table, name, title)),
        ),
      };
    // A column that applies in no remaining row has no completeness to fall short with.
    const stays = columnGaps(table.index.patterns, table.keptCounts).map(
      ({ completeness }, column) => isScored(table, column) && !isUnder(completeness ?? 1, below),
    );
    if (stays.every((kept, column) => kept === isScored(table, column))) return { table };
    return { table: { ...table, scoredColumns: columnMask(stays.length, (column) => stays[column]!) } };
  },
};
