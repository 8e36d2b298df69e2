import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { rangeOf } from "../../filter/compare.ts";
import { judgeEach, judgesOf } from "../../filter/judge.ts";
import type { InferredReading } from "../../values/infer-reading.ts";
import { isOrdered } from "../../values/reading.ts";
import { between, judging, ownColumn, type RuleInputs, type RuleKind, ruleSchema } from "../rule.ts";
import { spelledReader, spellingSchema } from "../spelled.ts";

const limit = (z: Zod) => z.union([z.number(), z.string().min(1)], "must be a number or a date").optional();
const schema = (z: Zod) =>
  ruleSchema(z, "range", {
    column: z.string(),
    min: limit(z),
    max: limit(z),
    spelling: spellingSchema(z).optional(),
  }).refine(({ min, max }) => (min ?? max) !== undefined, 'needs "min" or "max"');
type RangeRule = z.infer<ReturnType<typeof schema>>;

export async function rangeReading(
  { min, max }: RangeRule,
  { readingOf }: Pick<RuleInputs, "readingOf">,
): Promise<InferredReading> {
  const own = await readingOf(0);
  // So many cells are wrong that the column counts as text, and only the limits say what it should hold.
  const type = [min, max].some((each) => /^\d{4}-/.test(String(each))) ? "date" : "number";
  return isOrdered(own.type) ? own : readingOf(0, type);
}

export const range: RuleKind<RangeRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: ({ min, max }) => between(min, max),
  async passes(rule, inputs) {
    const [{ column, min, max, spelling }, { match }, reading] = [rule, inputs, await rangeReading(rule, inputs)];
    if (!spelling) return judging(...judgesOf({ column, min, max }, { reading, invalid: null, match }));
    const { low, high } = rangeOf({ column, min, max }, reading)!;
    const read = spelledReader(spelling, reading);
    const isWithin = (value = Number.NaN): boolean => value >= low && value <= high;
    return judging(judgeEach((cells, row) => isWithin(read(cells, row))));
  },
};
