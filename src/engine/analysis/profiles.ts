import { profileColumns, type Profiles } from "../../core/profile/profile.ts";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { requireRows } from "../../core/steps/step.ts";
import type { Table } from "../../core/table/table.ts";
import type { ColumnHints, InferredReading } from "../../core/values/infer-reading.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoizeByColumn } from "../memo-by-column.ts";
import type { BoundTable } from "../tables/bound-table.ts";

const profilePass = memoizeByColumn<Table, ColumnHints, ColumnProfile>((context, { table, settings }) =>
  profileColumns(table, settings, backgroundJobOf(context), context.onProfiles),
);

function hintsOf({ hints }: BoundTable, table: Table, columns: readonly number[]): Map<number, ColumnHints> {
  return new Map(
    columns.map((column) => {
      const { name, decimal = table.read.decimal } = table.columns[column]!;
      return [column, { name, ...hints[column], decimal }];
    }),
  );
}

/** The profiles of some or all of the file's columns, before any step. It reads only those that are not profiled yet. */
export function profilesOf(
  context: QueryContext,
  bound: BoundTable,
  columns: readonly number[] = [...bound.file.columns.keys()],
): Promise<Profiles> {
  const table = requireRows(bound.file, "A profile");
  return profilePass(context, { table, tableKey: bound.fileId, settings: hintsOf(bound, table, columns) });
}

/** The columns that the file lacks, those in which steps have changed values, and those whose condition reads a changed or filled column. */
function changedColumns({ edits, conditions, columns }: Table): Set<number> {
  const changed = edits.flatMap(({ column, filledRows }) => (filledRows ? [] : column));
  changed.push(...columns.flatMap(({ origin }, column) => (origin ? column : [])));
  const edited = new Set(edits.map(({ column }) => column));
  return new Set([...changed, ...conditions.flatMap(({ column, on }) => (edited.has(on) ? column : []))]);
}

/** A column whose values a step has changed is profiled as it is now. Any other keeps the profile that it has in the file. */
export async function profilesAfterSteps(
  context: QueryContext,
  bound: BoundTable,
  after: { table: Table; tableKey: string },
  columns: readonly number[],
): Promise<Profiles> {
  const changed = changedColumns(after.table);
  const [own, others] = [true, false].map((isChanged) => columns.filter((column) => changed.has(column) === isChanged));
  const profiles = new Map([
    ...(await profilesOf(context, bound, others)),
    ...(own!.length > 0 ? await profilesIn(context, bound, after, own!) : []),
  ]);
  return new Map(columns.map((column) => [column, profiles.get(column)!]));
}

/** The profiles of these columns in a table, with its filled cells and without its dropped rows. */
export const profilesIn = (
  context: QueryContext,
  bound: BoundTable,
  after: { table: Table; tableKey: string },
  columns: readonly number[],
): Promise<Profiles> => profilePass(context, { ...after, settings: hintsOf(bound, after.table, columns) });

/** How a column is read after steps, had the recipe said `given` of it. */
export async function readingAfterSteps(
  context: QueryContext,
  bound: BoundTable,
  after: { table: Table; tableKey: string },
  column: number,
  given: Partial<ColumnHints>,
): Promise<InferredReading> {
  const hints = [...bound.hints];
  hints[column] = { ...hints[column]!, ...given };
  return (await profilesAfterSteps(context, { ...bound, hints }, after, [column])).get(column)!.reading;
}
