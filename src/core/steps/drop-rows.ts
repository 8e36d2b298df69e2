import type { z } from "zod";
import { countSet } from "../gaps/patterns.ts";
import { isUnder } from "../score/row-scores.ts";
import type { StepKind, Zod } from "./step.ts";

const schema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("dropRows"),
      enabled: z.boolean().optional(),
      below: z.number().min(0).max(1).optional(),
      maxMissing: z.int().min(0).optional(),
    })
    .refine((step) => step.below !== undefined || step.maxMissing !== undefined, 'needs "below" or "maxMissing"');

export type DropRows = z.infer<ReturnType<typeof schema>>;

export const dropRows: StepKind<DropRows> & { schema: typeof schema } = {
  schema,
  describe: () => "drop rows",
  dependsOn: ({ below = 0 }) => ({ values: false, weights: below > 0, otherRows: false }),

  apply(table, { below = 0, maxMissing }, { scoresOf, newArray }) {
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
