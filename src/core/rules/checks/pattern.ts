import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgesOf } from "../../filter/judge.ts";
import { TEXT_READING } from "../../filter/compare.ts";
import { compilePattern } from "../../recipe/pattern.ts";
import { describePattern, patternExample } from "../pattern-wording.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "pattern", {
    column: z.string(),
    pattern: z.string().refine((text) => compilePattern(text) !== undefined, "must be a regular expression"),
  });
type PatternRule = z.infer<ReturnType<typeof schema>>;

export const pattern: RuleKind<PatternRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: (rule) => describePattern(rule.pattern),
  example: (rule) => patternExample(rule.pattern),
  passes: async ({ column, pattern: matches }, { match }) =>
    judging(...judgesOf({ column, matches }, { reading: TEXT_READING, invalid: null, match })),
};
