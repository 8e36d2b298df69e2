import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgeEach } from "../../filter/judge.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) => ruleSchema(z, "present", { column: z.string() });
type PresentRule = z.infer<ReturnType<typeof schema>>;

export const present: RuleKind<PresentRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  checksMissing: true,
  expects: () => "present",
  passes: async () => judging(judgeEach((cells, row) => cells.hasValue(row))),
};
