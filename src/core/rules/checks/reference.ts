import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgesOf } from "../../filter/judge.ts";
import { listedValues } from "../listed-values.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) => ruleSchema(z, "reference", { column: z.string(), file: z.string().min(1), key: z.string() });
type ReferenceRule = z.infer<ReturnType<typeof schema>>;

export const reference: RuleKind<ReferenceRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: ({ file, key }) => `listed under ${key} in ${file}`,
  async passes({ column, file, key }, { readingOf, referenceValues, match }) {
    const [listed, reading] = [await referenceValues(file, key), await readingOf(0)];
    return judging(...judgesOf({ column, in: listedValues(listed, reading) }, { reading, invalid: null, match }));
  },
};
