import { LacunaError, type Warning } from "../core/errors.ts";
import { columnGaps, unweighted } from "../core/gaps/completeness.ts";
import { columnMask, withAbsentColumns } from "../core/gaps/patterns.ts";
import { columnSettings } from "../core/gaps/rules.ts";
import { declaredType, declaredWarnings, matchDeclared } from "../core/metadata/declared.ts";
import type { DeclaredColumn } from "../core/metadata/types.ts";
import { columnFinder } from "../core/names.ts";
import { vanishedWarnings } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Column, GapIndex } from "../core/table.ts";
import type { SourceTable } from "../io/table-file.ts";
import type { Description } from "./types.ts";

/** What gets scored: a table, and after its own columns those that the recipe expects and the file lacks. */
export interface Subject {
  table: SourceTable;
  names: string[];
  /** What a portal declares of each column. */
  declared: Map<number, DeclaredColumn>;
  index: GapIndex;
  description: Description;
}

/** What is known of a file from elsewhere than its bytes. */
export interface Provenance {
  columns?: readonly DeclaredColumn[] | undefined;
  /** Of its download or its metadata. */
  warnings?: readonly Warning[] | undefined;
}

export function makeSubject(
  table: SourceTable,
  recipe: Recipe,
  expected: readonly string[],
  key: string,
  { columns: declaredColumns = [], warnings = [] }: Provenance,
): Subject {
  const own = table.columns.map(({ name }) => name);
  if (own.length === 0) throw new LacunaError("empty-file", "The file is empty: it has no record with a field.");
  const match = matchDeclared(declaredColumns, own);
  const findExpected = columnFinder(expected);
  const lacking = match.lacking.filter(({ name, label }) => (findExpected(name) ?? findExpected(label)) === undefined);
  const vanished = [...expected, ...lacking.map(({ name }) => name)];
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
    const { type: stated, dateFormat } = settings.get(at) ?? {};
    const type = stated ?? (dateFormat && "date") ?? declaredType(match.byColumn.get(at)) ?? column.type;
    return { ...column, ...gaps, type, vanished: at >= own.length };
  });
  return {
    table,
    names,
    declared: match.byColumn,
    index: { patterns, rowPatterns: table.index.rowPatterns },
    description: {
      key,
      rows: table.rowCount,
      patterns: patterns.size,
      countedUnder: table.summary?.recipe,
      read: table.read,
      columns,
      ...unweighted(
        patterns,
        patterns.counts,
        columnMask(names.length, () => true),
      ),
      warnings: [
        ...warnings,
        ...table.warnings,
        ...vanishedWarnings(expected, own),
        ...declaredWarnings(declaredColumns, { ...match, lacking }),
      ],
    },
  };
}
