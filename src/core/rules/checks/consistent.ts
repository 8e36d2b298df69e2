import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { Majorities } from "../../keys/majorities.ts";
import { listed } from "../../wording.ts";
import { eachRow, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) => ruleSchema(z, "consistent", { column: z.string(), by: z.array(z.string()).min(1) });
type ConsistentRule = z.infer<ReturnType<typeof schema>>;

export const consistent: RuleKind<ConsistentRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ({ column, by }) => [column, ...by],
  readsOtherRows: true,
  expects: ({ by }) => `the same for each ${listed(by)}`,
  async passes() {
    const majorities = new Majorities();
    const isDisputed = (): boolean => majorities.isDisputed;
    return [
      eachRow((columns, row) => majorities.vote(columns[0]!, columns.slice(1), row)),
      eachRow((columns, row) => majorities.count(columns[0]!, columns.slice(1), row), isDisputed),
      eachRow((columns, row) => majorities.agrees(columns[0]!, columns.slice(1), row) === true, isDisputed),
    ];
  },
};
