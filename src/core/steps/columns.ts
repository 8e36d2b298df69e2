import { closestHint } from "../names.ts";
import { byCurrentName, byFirstName } from "../table/find-column.ts";
import { type AnyTable, columnNames, keepsColumn, livesOn } from "../table/table.ts";
import { quoted } from "../wording.ts";
import { cannotRun } from "./step.ts";

/** The place of a column that the step with this title names, even a dropped one. It throws if there is none. */
export function namedColumn(table: AnyTable, name: string, title: string): number {
  const column = byCurrentName(table)(name);
  if (column !== undefined) return column;
  const renamed = table.columns[byFirstName(table)(name) ?? -1];
  throw cannotRun(
    title,
    renamed
      ? `an earlier step renames ${quoted(name)} to ${quoted(renamed.name)}`
      : `the file has no column ${quoted(name)}. ${closestHint(name, columnNames(table))}`,
  );
}

/** Like `namedColumn`, for a step that needs the column's cells. */
export function presentColumn(table: AnyTable, name: string, title: string): number {
  const column = namedColumn(table, name, title);
  if (!keepsColumn(table, column))
    throw cannotRun(title, `an earlier step ${livesOn(table, column) ? "splits" : "drops"} ${quoted(name)}`);
  const isFilled = table.edits.some((edit) => edit.column === column && edit.filledRows);
  const isLacking = table.columns[column]!.origin === "expected" && !isFilled;
  if (isLacking) throw cannotRun(title, `the file has no column ${quoted(name)}`);
  return column;
}

/** Throws unless these names are free, once the column `replaced` has given up its own. */
export function requireFreeNames(table: AnyTable, names: readonly string[], replaced: number, title: string): void {
  const taken = new Set(columnNames(table).filter((_, column) => column !== replaced && keepsColumn(table, column)));
  for (const name of names) {
    if (taken.has(name)) throw cannotRun(title, `there would be two columns named ${quoted(name)}`);
    taken.add(name);
  }
}
