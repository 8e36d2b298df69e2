import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { judgeEach, judgesOf } from "../../filter/judge.ts";
import { anyOf } from "../../filter/wording.ts";
import { type Spelling, spellingReader } from "../../scorecard/spelling.ts";
import { listedValues } from "../listed-values.ts";
import { judging, ownColumn, type RuleKind, ruleSchema } from "../rule.ts";
import { spelledReader, spellingSchema } from "../spelled.ts";

const schema = (z: Zod) =>
  ruleSchema(z, "allowed", {
    column: z.string(),
    values: z.array(z.union([z.string(), z.number(), z.boolean()])),
    spelling: spellingSchema(z).optional(),
  });
type AllowedRule = z.infer<ReturnType<typeof schema>>;

/** The texts and the values that a cell with this spelling may have. */
export function allowedKeys(
  values: AllowedRule["values"],
  spelling: Spelling,
): { texts: Set<string>; keys: Set<number> } {
  const readText = spellingReader(spelling)!;
  const parsed = values.map((value) => (typeof value === "string" ? readText(value.trim()) : Number(value)));
  return {
    texts: new Set(values.map((value) => String(value).trim())),
    // NaN stands for every value that has no order, such as an address, so only its text can match.
    keys: new Set(parsed.filter((value): value is number => value !== undefined && !Number.isNaN(value))),
  };
}

export const allowed: RuleKind<AllowedRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ownColumn,
  expects: ({ values }) => anyOf(values, 8),
  async passes({ column, values, spelling }, { readingOf, match }) {
    const own = await readingOf(0);
    if (spelling) {
      const [read, { texts, keys }] = [spelledReader(spelling, own), allowedKeys(values, spelling)];
      return judging(judgeEach((cells, row) => texts.has(cells.text(row).trim()) || keys.has(read(cells, row)!)));
    }
    const reading =
      own.type === "text" && values.some((value) => typeof value === "number") ? await readingOf(0, "number") : own;
    return judging(...judgesOf({ column, in: listedValues(values, reading) }, { reading, invalid: null, match }));
  },
};
