import { create } from "zustand";
import type { ColumnType } from "../core/values/types.ts";
import type { Description, SteppedColumn } from "../engine/types.ts";
import { activeFile, changeRowOrder, getState, useStore } from "./store.ts";

export interface GridColumn extends SteppedColumn {
  type: ColumnType;
  /** The recipe expects it, and the file lacks it. */
  vanished: boolean;
  /** A step has made it. */
  isNew: boolean;
}

/** The columns of the table that the grid shows. */
export interface GridTable {
  /** By their places in the table, as the two lists of names are. */
  columns: readonly GridColumn[];
  names: readonly string[];
  /** Filters go by these, so that they follow a column through a rename. */
  firstNames: readonly string[];
  /** The places from left to right. The parts of a split column stand in its place. */
  order: readonly number[];
}

function gridTableOf(description: Description, stepped: readonly SteppedColumn[]): GridTable {
  const columns = description.columns.map(({ name, type, vanished }, place): GridColumn => {
    return { place, name, firstName: name, type, vanished, isNew: false, isWritten: false, isDropped: false };
  });
  for (const column of stepped) {
    const { type = "text", vanished = false, isNew = true } = columns[column.place] ?? {};
    columns[column.place] = { ...column, type: column.convertedTo ?? type, vanished, isNew };
  }
  const parts = stepped.filter(({ partOf }) => partOf !== undefined);
  const placesOf = ({ place }: SteppedColumn): number[] => {
    const own = parts.filter(({ partOf }) => partOf === place);
    return own.length > 0 ? own.flatMap(placesOf) : [place];
  };
  return {
    columns,
    names: columns.map(({ name }) => name),
    firstNames: columns.map(({ firstName }) => firstName),
    order: columns.filter(({ partOf }) => partOf === undefined).flatMap(placesOf),
  };
}

const tables = new WeakMap<Description, { key: string; table: GridTable }>();
const useChanges = create(() => 0);

export function gridTable(description = activeFile()!.result.description): GridTable {
  if (!tables.has(description)) tables.set(description, { key: "[]", table: gridTableOf(description, []) });
  return tables.get(description)!.table;
}

export function useGridTable(): GridTable {
  const description = useStore((state) => activeFile(state)!.result.description);
  return useChanges(() => gridTable(description));
}

/** Takes what came with the grid's rows. A sort or a search ends when its column is gone. */
export function setSteppedColumns(description: Description, stepped: readonly SteppedColumn[] = []): void {
  const key = JSON.stringify(stepped);
  if (key === (tables.get(description)?.key ?? "[]")) return;
  const table = gridTableOf(description, stepped);
  tables.set(description, { key, table });
  useChanges.setState((count) => count + 1, true);
  if (description !== activeFile()?.result.description) return;
  for (const part of ["sort", "search"] as const) {
    const column = getState().rowOrder[part]?.column;
    if (column !== undefined && !table.order.includes(column)) changeRowOrder({ [part]: undefined });
  }
}

/** The place of the shown column that has this among `names`, or -1. */
export const placeNamed = ({ order }: GridTable, names: readonly string[], name: string): number =>
  order.find((place) => names[place] === name) ?? -1;
