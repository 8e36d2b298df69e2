import type { Rule } from "../../core/rules/registry.ts";
import { statusOf } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import { shortened } from "../../core/wording.ts";
import type { Query } from "../context.ts";
import { ruleResults } from "../rules/results.ts";
import { evaluate } from "../steps/evaluation.ts";
import { scoresOf } from "../steps/figures.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";
import type { RuleVerdict } from "./rules.ts";

const EXAMPLES = { rowsRead: 40, listed: 5, columns: 4, characters: 40 };

export interface RulePreview extends RuleVerdict {
  /** The data set score with the rule in the recipe. */
  score: number | null;
  /** Some of the different texts that break it. */
  examples: string[];
}

/** What a rule would do in the place of the recipe's rule at `position`, or past the last one as a new rule. */
export const previewRule: Query<Request & { rule: Rule; position: number }, RulePreview> = async (
  context,
  { rule, position, ...request },
) => {
  const bound = await boundTable(context, request);
  const table = requireRows(bound.table, "Checking rules");
  const [result] = await ruleResults(context, { bound, table, tableKey: String(bound.id) }, [rule]);
  const { checked, broken, fault, rows, marked } = result!;
  const first: number[] = [];
  rows?.forEach((row) => first.length < EXAMPLES.rowsRead && first.push(row));
  const texts = (await readRows(table, first, marked.slice(0, EXAMPLES.columns))).map((cells) =>
    shortened(cells.join(", "), EXAMPLES.characters),
  );
  const rules = (request.recipe.rules ?? []).toSpliced(position, 1, rule);
  const { weighted, score } = scoresOf(
    await evaluate(context, { ...request, recipe: { ...request.recipe, rules, steps: [] } }),
  );
  return {
    checked,
    broken,
    fault,
    status: statusOf(rule, result!),
    score: weighted ? score.mean : null,
    examples: [...new Set(texts)].filter(Boolean).slice(0, EXAMPLES.listed),
  };
};
