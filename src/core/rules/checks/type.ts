import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgeEach } from "../../filter/judge.ts";
import { describeSpelling } from "../../scorecard/spelling.ts";
import { COLUMN_TYPES, type ColumnType } from "../../values/types.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";
import { spelledReader, spellingSchema } from "../spelled.ts";

const TYPE_WORDS: Record<ColumnType, string> = {
  text: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "yes or no",
  date: "a date",
};

const schema = (z: Zod) =>
  ruleSchema(z, "type", { column: z.string(), type: z.enum(COLUMN_TYPES), spelling: spellingSchema(z).optional() });
type TypeRule = z.infer<ReturnType<typeof schema>>;

export const type: RuleKind<TypeRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: (rule) => (rule.spelling ? describeSpelling(rule.spelling) : TYPE_WORDS[rule.type]),
  async passes(rule, { readingOf }) {
    const read = spelledReader(rule.spelling, await readingOf(0, rule.type));
    return judging(judgeEach((cells, row) => read(cells, row) !== undefined));
  },
};
