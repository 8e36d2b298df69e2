import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgesOf } from "../../filter/judge.ts";
import { anyOf } from "../../filter/wording.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "allowed", { column: z.string(), values: z.array(z.union([z.string(), z.number(), z.boolean()])) });
type AllowedRule = z.infer<ReturnType<typeof schema>>;

export const allowed: RuleKind<AllowedRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: ({ values }) => anyOf(values, 8),
  async passes({ column, values }, { readingOf, match }) {
    const own = await readingOf(0);
    const reading =
      own.type === "text" && values.some((value) => typeof value === "number") ? await readingOf(0, "number") : own;
    return judging(...judgesOf({ column, in: values }, { reading, invalid: null, match }));
  },
};
