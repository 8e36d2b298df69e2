import type { z } from "zod";
import { compilePattern } from "../recipe/pattern.ts";
import type { Zod } from "../steps/step.ts";

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- The type of a condition is inferred from it.
export const conditionSchema = (z: Zod) => {
  const values = z.array(z.union([z.string(), z.number(), z.boolean()]));
  const limit = z.union([z.number(), z.string().min(1)]);
  return z.strictObject({
    column: z.string(),
    in: values.optional(),
    notIn: values.optional(),
    min: limit.optional(),
    max: limit.optional(),
    contains: z.string().optional(),
    matches: z
      .string()
      .refine((pattern) => compilePattern(pattern) !== undefined, "must be a regular expression")
      .optional(),
    present: z.boolean().optional(),
    valid: z.boolean().optional(),
  });
};

/** What one column's cell must be. Every key that is given must hold. */
export type FilterCondition = z.infer<ReturnType<typeof conditionSchema>>;

export type FilterValue = NonNullable<FilterCondition["in"]>[number];

/** Conditions that must all hold. The grid, rules and steps share it. */
export type Filter = readonly FilterCondition[];

/** The keys that a condition sets, beside its column. */
export const testsOf = (condition: FilterCondition): string[] =>
  Object.entries(condition).flatMap(([key, value]) => (key === "column" || value === undefined ? [] : key));

/** Whether it depends on how its column's text is read as numbers or dates. */
export const comparesValues = (condition: FilterCondition): boolean =>
  (condition.in ?? condition.notIn ?? condition.min ?? condition.max) !== undefined;
