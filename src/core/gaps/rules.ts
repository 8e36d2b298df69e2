import type { Warning } from "../errors.ts";
import { byColumn, columnFinder, similarHeaderHint } from "../names.ts";
import type { ColumnSettings, Condition, Recipe } from "../recipe/schema.ts";
import type { DecimalMark } from "../values/number.ts";
import { quoted } from "../wording.ts";
import { tidyMarkers } from "./markers.ts";
import { type BoundCondition, conditionTest } from "./conditions.ts";

/** The part of a recipe that decides which cells are gaps, tied to one file's columns. */
export interface GapRules {
  /** Undefined where the defaults hold. */
  markers: (string[] | undefined)[];
  conditions: BoundCondition[];
  warnings: Warning[];
}

export const columnSettings = (
  recipe: Pick<Recipe, "columns">,
  names: readonly string[],
): Map<number, ColumnSettings> =>
  byColumn(names, recipe.columns?.map((settings) => [settings.name, settings] as const) ?? []);

function testOf(condition: Condition, decimal: DecimalMark): BoundCondition["test"] {
  const values = condition.in ?? condition.notIn;
  return values ? conditionTest(values, condition.in !== undefined, decimal) : null;
}

export function gapRules(recipe: Recipe, names: readonly string[], decimal: DecimalMark = "."): GapRules {
  const settings = columnSettings(recipe, names);
  const find = columnFinder(names);
  const fileMarkers = recipe.missing && tidyMarkers(recipe.missing);
  const rules: GapRules = { markers: [], conditions: [], warnings: [] };
  names.forEach((name, column) => {
    const { missing, appliesWhen } = settings.get(column) ?? {};
    rules.markers.push(missing ? tidyMarkers(missing) : fileMarkers);
    if (!appliesWhen) return;
    const on = find(appliesWhen.column);
    if (on !== undefined) return void rules.conditions.push({ column, on, test: testOf(appliesWhen, decimal) });
    // Excusing the column in every row would let a vanished column raise the score.
    rules.warnings.push({
      code: "column-absent",
      message:
        `The condition of ${quoted(name)} reads ${quoted(appliesWhen.column)}, which this file lacks, so ` +
        `${quoted(name)} counts in every row.${similarHeaderHint(appliesWhen.column, names)}`,
    });
  });
  return rules;
}
