import { LacunaError } from "../../core/errors.ts";
import { columnGaps, unweighted } from "../../core/gaps/completeness.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import { declaredType, declaredWarnings, matchDeclared } from "../../core/metadata/declared.ts";
import type { DeclaredColumn } from "../../core/metadata/types.ts";
import { columnFinder } from "../../core/names.ts";
import { chooseContext, vanishedColumns, vanishedWarnings } from "../../core/recipe/contexts.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { withNewColumns } from "../../core/table/reindex.ts";
import { type AnyTable, columnNames } from "../../core/table/table.ts";
import type { ColumnHints } from "../../core/values/infer-reading.ts";
import type { OpenedTable } from "../../io/table-file.ts";
import { jobOf, type Provenance, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { Description, Request } from "../types.ts";
import { readKey } from "./read-key.ts";

interface FileTable {
  /** Stands for `file` in keys. */
  fileId: number;
  /** The table as the file has it. */
  file: OpenedTable;
}

/** A file's table, tied to a recipe and to the file's metadata. */
export interface BoundTable extends FileTable {
  /** Stands for all of this in keys. */
  id: number;
  /** What the steps start from: the file's columns, and then those that the recipe expects and the file lacks. */
  table: AnyTable;
  /** What a portal declares of each column. */
  declared: Map<number, DeclaredColumn>;
  /** Declared, and not in the file. */
  lacking: DeclaredColumn[];
  /** What the recipe and the metadata say of each column's type. */
  hints: ColumnHints[];
  description: Description;
}

const typesOf = ({ columns = [] }: Recipe): unknown[] =>
  columns.flatMap(({ name, type, dateFormat, centuryStart }) =>
    (type ?? dateFormat ?? centuryStart) ? [name, type, dateFormat, centuryStart] : [],
  );

const openedFile = memoize({
  key: ({ recipe, isJoined }: { recipe: Recipe; isJoined: boolean }) => [readKey(recipe), isJoined && typesOf(recipe)],
  // The grid still asks for the old table while the new one is read, and an undo then costs nothing.
  keep: 2,
  compute: async (context, { recipe }): Promise<FileTable> => ({
    file: await context.cache.file.open(recipe, jobOf(context)),
    fileId: context.cache.newId(),
  }),
});

/** Joining files respells their numbers and dates by the columns' types, so a change of type then reads them again. */
export const readFile = (context: QueryContext, recipe: Recipe): Promise<FileTable> =>
  openedFile(context, { recipe, isJoined: context.cache.file.members.length > 1 || recipe.read?.files !== undefined });

interface Binding extends FileTable {
  recipe: Recipe;
  expected: string[];
}

function bind(
  { file, fileId, recipe, expected }: Binding,
  { columns: declaredColumns = [], warnings = [] }: Provenance,
): Omit<BoundTable, "id"> {
  const own = columnNames(file);
  if (own.length === 0) throw new LacunaError("empty-file", "The file is empty: it has no record with a field.");
  const match = matchDeclared(declaredColumns, own);
  const findExpected = columnFinder(expected);
  const allLacking = file.source || match.byColumn.size > 0 ? match.lacking : (file.summary.lacking ?? []);
  const lacking = allLacking.filter(({ name, label }) => (findExpected(name) ?? findExpected(label)) === undefined);
  const table = withNewColumns<AnyTable>(file, [...expected, ...lacking.map(({ name }) => name)], "expected");
  const { patterns } = table.index;
  const settings = columnSettings(recipe, columnNames(table));
  const hints = table.columns.map(({ name }, column): ColumnHints => {
    const { type, dateFormat, centuryStart } = settings.get(column) ?? {};
    const declared = dateFormat ? undefined : declaredType(match.byColumn.get(column));
    return { name, decimal: file.read.decimal, type: type ?? declared, dateFormat, centuryStart };
  });
  const columns = columnGaps(patterns, patterns.counts).map((gaps, at) => {
    const { origin, ...column } = table.columns[at]!;
    const { type, dateFormat } = hints[at]!;
    return { ...column, ...gaps, type: type ?? (dateFormat ? "date" : column.type), vanished: origin === "expected" };
  });
  return {
    file,
    fileId,
    table,
    declared: match.byColumn,
    lacking: allLacking,
    hints,
    description: {
      key: JSON.stringify([readKey(recipe), expected, typesOf(recipe)]),
      rows: file.rowCount,
      files: (file.source && file.parts?.length) ?? 1,
      patterns: patterns.size,
      countedUnder: file.source ? undefined : file.summary.recipe,
      read: file.read,
      columns,
      ...unweighted(patterns, patterns.counts, table.scoredColumns),
      warnings: [
        ...warnings,
        ...file.warnings,
        ...vanishedWarnings(expected, own),
        ...declaredWarnings(declaredColumns, { ...match, lacking }),
      ],
    },
  };
}

const bindTable = memoize({
  key: ({ fileId, recipe, expected }: Binding) => [fileId, expected, typesOf(recipe)],
  keep: 2,
  compute: async ({ cache }, binding): Promise<BoundTable> => ({
    ...bind(binding, cache.options.provenance ?? {}),
    id: cache.newId(),
  }),
});

export async function boundTable(context: QueryContext, request: Request): Promise<BoundTable> {
  const { recipe } = request;
  const chosen = chooseContext(recipe, request.context);
  const read = await readFile(context, recipe);
  return bindTable(context, { ...read, recipe, expected: vanishedColumns(recipe, chosen, columnNames(read.file)) });
}
