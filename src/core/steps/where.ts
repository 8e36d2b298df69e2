import type { z } from "zod";
import { conditionSchema, type Filter } from "../filter/condition.ts";
import type { RowSet } from "../rows/row-set.ts";
import type { Dependencies, StepContext, Zod } from "./step.ts";

/** The schema of a step that changes values: its own keys, and those that all such steps take. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- The type of a step is inferred from it.
export const valueStepSchema = <Op extends string, Keys extends z.ZodRawShape>(z: Zod, op: Op, keys: Keys) =>
  z.strictObject({
    op: z.literal(op),
    enabled: z.boolean().optional(),
    ...keys,
    where: z.array(conditionSchema(z)).optional(),
  });

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- As above.
export const cellValueSchema = (z: Zod) => z.union([z.string(), z.number(), z.boolean(), z.null()]);

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- As above.
export const newNameSchema = (z: Zod) => z.string().trim().min(1, "must not be empty");

interface Filtered {
  where?: Filter | undefined;
}

/** The dependencies of a step that looks at one cell at a time, and at its filter. */
export const onCells = ({ where = [] }: Filtered): Dependencies => ({
  values: true,
  weights: false,
  otherRows: false,
  pass: where.length > 0,
  rules: where.some(({ valid }) => valid !== undefined),
});

/** The rows that a step is limited to. Undefined stands for all. */
export const rowsOf = async ({ where }: Filtered, { once }: StepContext): Promise<RowSet | undefined> =>
  where?.length ? once(({ rowsWhere }) => rowsWhere(where)) : undefined;
