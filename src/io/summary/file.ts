import { ColumnJoiner } from "../../core/combine/line-up.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { RowPatterns } from "../../core/gaps/row-patterns.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { patternTableOf } from "../../core/summary/cells.ts";
import { parseSummary, type SummaryDocument } from "../../core/summary/document.ts";
import { untouched } from "../../core/table/table.ts";
import { formatBytes, plural } from "../../core/wording.ts";
import type { ByteSource } from "../source.ts";
import type { SummaryTable, TableFile } from "../table-file.ts";
import { decodeDocument } from "../text/document.ts";

const MOST_SUMMARY_BYTES = 400e6;

function fixedWarnings(summary: SummaryDocument, recipe: Recipe): Warning[] {
  const names = summary.columns.map(({ name }) => name);
  const [own, given] = [gapRules(summary.recipe, names), gapRules(recipe, names)];
  const keyOf = (markers: readonly string[]): string => JSON.stringify(markers.toSorted());
  const differs =
    given.markers.some((markers, column) => markers && keyOf(markers) !== keyOf(summary.columns[column]!.markers)) ||
    given.conditions.some(
      (condition) => !own.conditions.some((each) => JSON.stringify(each) === JSON.stringify(condition)),
    );
  const message =
    "The recipe has other markers or conditions than this summary was counted under. The summary's hold, until it is made again.";
  return differs ? [{ code: "fixed-in-summary", message }] : [];
}

function leftOutWarnings({ stepsLeftOut: count }: SummaryDocument): Warning[] {
  if (!count) return [];
  const message = `This summary was saved without ${plural(count, "repair step")} that held values. A recipe saved from it does not make those repairs.`;
  return [{ code: "steps-left-out", message, count }];
}

/** A table that has patterns and no rows. */
export async function summaryFile(source: ByteSource): Promise<TableFile<SummaryTable>> {
  if (source.size > MOST_SUMMARY_BYTES)
    throw new LacunaError(
      "bad-summary",
      `The summary is larger than ${formatBytes(MOST_SUMMARY_BYTES)}. Make it again with fewer columns or longer periods.`,
    );
  const summary = parseSummary(decodeDocument(await source.read(0, source.size)));
  const names = summary.columns.map(({ name }) => name);
  const index = {
    patterns: patternTableOf(summary.columns.length, summary.patterns),
    rowPatterns: new RowPatterns([]),
  };
  return {
    recipe: summary.recipe,
    context: summary.context,
    columnNames: async () => names,
    open: async (recipe) => ({
      summary,
      read: summary.read,
      columns: new ColumnJoiner(recipe)
        .unaliased(names)
        .map((name, at) => ({ ...summary.columns[at]!, name, markerCounts: [], nulls: 0, nans: 0 })),
      conditions: [],
      rowCount: summary.rows,
      ...untouched(index),
      warnings: [...fixedWarnings(summary, recipe), ...leftOutWarnings(summary)],
      source: null,
    }),
  };
}
