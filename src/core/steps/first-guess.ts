import type { Op, StepOf } from "./registry.ts";

/** The draft that the editor starts from, for a column. With an empty name, the user has yet to choose one. */
export const FIRST_STEPS: { [K in Op]: (column: string) => StepOf<K> } = {
  fill: (column) => ({ op: "fill", column, method: "auto" }),
  trim: (column) => ({ op: "trim", ...(column && { columns: [column] }) }),
  case: (column) => ({ op: "case", column, to: "lower" }),
  replace: (column) => ({ op: "replace", column, values: [{ from: "", to: null }] }),
  replaceText: (column) => ({ op: "replaceText", column, find: "", with: "" }),
  convert: (column) => ({ op: "convert", column, to: "number" }),
  set: (column) => ({ op: "set", column, value: "" }),
  reconcile: (column) => ({ op: "reconcile", column, by: [] }),
  edit: (column) => ({ op: "edit", by: [column], cells: [] }),
  split: (column) => ({ op: "split", column, at: " ", into: [1, 2].map((part) => column && `${column}_${part}`) }),
  rename: (column) => ({ op: "rename", column, to: column }),
  dropColumns: (column) => ({ op: "dropColumns", columns: column ? [column] : [] }),
  dropRows: () => ({ op: "dropRows", where: [] }),
  dropDuplicates: (column) => ({ op: "dropDuplicates", ...(column && { columns: [column] }) }),
};
