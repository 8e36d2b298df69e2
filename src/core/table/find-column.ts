import { columnFinder } from "../names.ts";
import { type AnyTable, type Column, keepsColumn } from "./table.ts";

type Finder = (name: string) => number | undefined;

function finderAmong(table: AnyTable, isKept: boolean, nameOf: (column: Column) => string): Finder {
  const places = [...table.columns.keys()].filter((column) => keepsColumn(table, column) === isKept);
  const find = columnFinder(places.map((column) => nameOf(table.columns[column]!)));
  return (name) => places[find(name) ?? -1];
}

/** Finds a column by the name that it has now. A dropped one is found only if no remaining one has the name. */
export function byCurrentName(table: AnyTable): Finder {
  const [kept, dropped] = [true, false].map((isKept) => finderAmong(table, isKept, ({ name }) => name));
  return (name) => kept!(name) ?? dropped!(name);
}

/** Finds a column by its name in the file before its new one, so that a rule follows a column through renames. */
export function byFirstName(table: AnyTable): Finder {
  const [kept, dropped] = [true, false].map((isKept) =>
    finderAmong(table, isKept, ({ firstName, name }) => firstName ?? name),
  );
  const current = byCurrentName(table);
  return (name) => kept!(name) ?? current(name) ?? dropped!(name);
}
