import type { LacunaError } from "../errors.ts";
import { cannotRun, stepColumnFinder, stepTitle } from "../steps/step.ts";
import { fileColumns, keepsColumn, type Table } from "../table/table.ts";
import { quoted } from "../wording.ts";
import { describeFill, type Fill } from "./registry.ts";

/** A fill step, and its place in the recipe counted from 0. */
export interface PlacedFill extends Fill {
  position: number | undefined;
}

export const stepName = (step: PlacedFill): string =>
  step.position === undefined
    ? `The back-test of ${quoted(step.column)}`
    : stepTitle(step.position, describeFill(step));

export const badStep = (step: PlacedFill, cause: string): LacunaError => cannotRun(stepName(step), cause);

interface BoundFill {
  target: number;
  by: number[];
  orderBy: number | undefined;
}

/** The places of the columns that a step names. Each must be in the file, and not dropped. */
export function bindColumns(
  names: readonly string[],
  isKept: (column: number) => boolean,
  step: PlacedFill,
): BoundFill {
  const find = stepColumnFinder(names, stepName(step));
  const placeOf = (name: string): number => {
    const column = find(name);
    if (!isKept(column)) throw badStep(step, `an earlier step drops ${quoted(name)}`);
    return column;
  };
  const bound = {
    target: placeOf(step.column),
    by: [step.by ?? []].flat().map(placeOf),
    orderBy: step.orderBy === undefined ? undefined : placeOf(step.orderBy),
  };
  if (bound.by.includes(bound.target) || bound.orderBy === bound.target)
    throw badStep(step, "a column cannot be grouped or ordered by itself");
  return bound;
}

export const bindStep = (table: Table, step: PlacedFill): BoundFill =>
  bindColumns(
    fileColumns(table).map((column) => table.columns[column]!.name),
    (column) => keepsColumn(table, column),
    step,
  );
