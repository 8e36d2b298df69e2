import type { z } from "zod";
import { columnGaps } from "../gaps/completeness.ts";
import { columnMask } from "../gaps/patterns.ts";
import { isUnder } from "../score/row-scores.ts";
import { isScored } from "../table/table.ts";
import type { StepKind, Zod } from "./step.ts";

const schema = (z: Zod) =>
  z.strictObject({ op: z.literal("dropColumns"), enabled: z.boolean().optional(), below: z.number().min(0).max(1) });

export type DropColumns = z.infer<ReturnType<typeof schema>>;

export const dropColumns: StepKind<DropColumns> & { schema: typeof schema } = {
  schema,
  describe: () => "drop columns",
  dependsOn: () => ({ values: false, weights: false, otherRows: true }),

  apply(table, { below }) {
    // A column that applies in no remaining row has no completeness to fall short with.
    const stays = columnGaps(table.index.patterns, table.keptCounts).map(
      ({ completeness }, column) => isScored(table, column) && !isUnder(completeness ?? 1, below),
    );
    if (stays.every((kept, column) => kept === isScored(table, column))) return { table };
    return { table: { ...table, scoredColumns: columnMask(stays.length, (column) => stays[column]!) } };
  },
};
