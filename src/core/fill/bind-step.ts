import type { LacunaError } from "../errors.ts";
import { presentColumn } from "../steps/columns.ts";
import { cannotRun, stepTitle } from "../steps/step.ts";
import { type AnyTable, sourceColumn } from "../table/table.ts";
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

function bindWith(step: PlacedFill, placeOf: (name: string) => number): BoundFill {
  const bound = {
    target: placeOf(step.column),
    by: [step.by ?? []].flat().map(placeOf),
    orderBy: step.orderBy === undefined ? undefined : placeOf(step.orderBy),
  };
  if (bound.by.includes(bound.target) || bound.orderBy === bound.target)
    throw badStep(step, "a column cannot be grouped or ordered by itself");
  return bound;
}

export const bindStep = (table: AnyTable, step: PlacedFill): BoundFill =>
  bindWith(step, (name) => {
    const column = presentColumn(table, name, stepName(step));
    if (sourceColumn(table, column) === undefined) throw badStep(step, `the file has no column ${quoted(name)}`);
    return column;
  });
