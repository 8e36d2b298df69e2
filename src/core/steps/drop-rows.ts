import type { z } from "zod";
import { conditionSchema } from "../filter/condition.ts";
import { countSet } from "../gaps/patterns.ts";
import { isUnder } from "../score/row-scores.ts";
import { withoutRows } from "../table/reindex.ts";
import type { AnyTable } from "../table/table.ts";
import { requireRows, type StepContext, type StepKind, type StepOutcome, type Zod } from "./step.ts";
import { onCells } from "./where.ts";

const schema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("dropRows"),
      enabled: z.boolean().optional(),
      below: z.number().min(0).max(1).optional(),
      maxMissing: z.int().min(0).optional(),
      where: z.array(conditionSchema(z)).min(1).optional(),
      unless: z.array(conditionSchema(z)).min(1).optional(),
    })
    .refine(
      ({ below, maxMissing, where, unless }) =>
        [below ?? maxMissing, where, unless].filter((given) => given !== undefined).length === 1,
      'needs "below" or "maxMissing", or else one of "where" and "unless"',
    );

export type DropRows = z.infer<ReturnType<typeof schema>>;

async function dropByFilter(input: AnyTable, { where, unless }: DropRows, { once }: StepContext): Promise<StepOutcome> {
  const table = requireRows(input, "Dropping rows by a filter");
  const rows = await once(({ rowsWhere }) => rowsWhere((where ?? unless)!));
  return { table: withoutRows(table, where ? rows : rows.others(table.rowCount)) };
}

export const dropRows: StepKind<DropRows> & { schema: typeof schema } = {
  schema,
  describe: () => "drop rows",
  dependsOn: ({ below = 0, unless, where = unless }) =>
    where ? onCells({ where }) : { values: false, weights: below > 0, otherRows: false },

  apply(table, step, context) {
    if (step.where ?? step.unless) return dropByFilter(table, step, context);
    const [{ below = 0, maxMissing }, { scoresOf, newArray }] = [step, context];
    const [before, scores] = [table.keptCounts, scoresOf(table)];
    const keptCounts = newArray(before.length);
    // Without a branch, which a wide table's scores would make a coin toss.
    for (let pattern = 0; pattern < keptCounts.length; pattern++)
      keptCounts[pattern] = before[pattern]! * +!isUnder(scores[pattern]!, below);
    if (maxMissing !== undefined) {
      for (let pattern = 0; pattern < keptCounts.length; pattern++)
        if (countSet(table.index.patterns.missing, pattern, table.scoredColumns) > maxMissing) keptCounts[pattern] = 0;
    }
    return { table: { ...table, keptCounts } };
  },
};
