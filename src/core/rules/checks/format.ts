import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgeDistinct } from "../../filter/judge.ts";
import { trimBlanks } from "../../values/white-space.ts";
import { VALUE_FORMATS, type ValueFormat } from "../formats.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "format", { column: z.string(), format: z.enum(Object.keys(VALUE_FORMATS) as ValueFormat[]) });
type FormatRule = z.infer<ReturnType<typeof schema>>;

export const format: RuleKind<FormatRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: (rule) => VALUE_FORMATS[rule.format].words,
  passes: async (rule) =>
    judging(judgeDistinct((texts) => texts.map((text) => VALUE_FORMATS[rule.format].test(trimBlanks(text))))),
};
