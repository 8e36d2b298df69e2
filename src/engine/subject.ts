import { columnGaps, unweighted } from "../core/gaps/completeness.ts";
import { columnMask, withAbsentColumns } from "../core/gaps/patterns.ts";
import { columnSettings } from "../core/gaps/rules.ts";
import { LacunaError } from "../core/problems.ts";
import { vanishedWarnings } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Column, GapIndex } from "../core/table.ts";
import type { SourceTable } from "../io/table-file.ts";
import type { Description } from "./types.ts";

/** What gets scored: a table, and after its own columns those that the recipe expects and the file lacks. */
export interface Subject {
  table: SourceTable;
  names: string[];
  index: GapIndex;
  description: Description;
}

export function makeSubject(table: SourceTable, recipe: Recipe, vanished: readonly string[], key: string): Subject {
  const own = table.columns.map(({ name }) => name);
  if (own.length === 0) throw new LacunaError("empty-file", "The file is empty: it has no record with a field.");
  const names = [...own, ...vanished];
  const patterns = withAbsentColumns(table.index.patterns, vanished.length);
  const settings = columnSettings(recipe, names);
  const columns = columnGaps(patterns, patterns.counts).map((gaps, at) => {
    const column: Column = table.columns[at] ?? {
      name: names[at]!,
      type: "text",
      markers: [],
      markerCounts: [],
      nulls: 0,
      nans: 0,
    };
    return { ...column, ...gaps, type: settings.get(at)?.type ?? column.type, vanished: at >= own.length };
  });
  return {
    table,
    names,
    index: { patterns, rowPatterns: table.index.rowPatterns },
    description: {
      key,
      rows: table.rowCount,
      read: table.read,
      columns,
      ...unweighted(
        patterns,
        patterns.counts,
        columnMask(names.length, () => true),
      ),
      warnings: [...table.warnings, ...vanishedWarnings(vanished, own)],
    },
  };
}
