import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgesOf } from "../../filter/judge.ts";
import { TEXT_READING } from "../../filter/compare.ts";
import { compilePattern, type PatternMatcher } from "../../recipe/pattern.ts";
import { describePattern, patternExample } from "../pattern-wording.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "pattern", {
    column: z.string(),
    pattern: z.string().refine((text) => compilePattern(text) !== undefined, "must be a regular expression"),
    trim: z.boolean().optional(),
  });
type PatternRule = z.infer<ReturnType<typeof schema>>;

export const pattern: RuleKind<PatternRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: (rule) => describePattern(rule.pattern),
  example: (rule) => patternExample(rule.pattern),
  async passes({ column, pattern: matches, trim }, inputs) {
    const match: PatternMatcher = (source, texts) =>
      inputs.match(source, trim ? texts.map((text) => text.trim()) : texts);
    return judging(...judgesOf({ column, matches }, { reading: TEXT_READING, invalid: null, match }));
  },
};
