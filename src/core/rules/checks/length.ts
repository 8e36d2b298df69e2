import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgeDistinct } from "../../filter/judge.ts";
import { between, judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "length", {
    column: z.string(),
    min: z.int().min(0).optional(),
    max: z.int().min(0).optional(),
    trim: z.boolean().optional(),
  }).refine(({ min, max }) => (min ?? max) !== undefined, 'needs "min" or "max"');
type LengthRule = z.infer<ReturnType<typeof schema>>;

export const length: RuleKind<LengthRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: ({ min, max }) => `${between(min, max)} ${(max ?? min) === 1 ? "character" : "characters"} long`,
  async passes({ min = 0, max = Infinity, trim }) {
    const fits = (count: number): boolean => count >= min && count <= max;
    return judging(judgeDistinct((texts) => texts.map((text) => fits([...(trim ? text.trim() : text)].length))));
  },
};
