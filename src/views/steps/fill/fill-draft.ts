import { type Fill, FILL_METHODS } from "../../../core/fill/registry.ts";
import { isOn, type Step } from "../../../core/steps/registry.ts";
import { keysOf } from "./methods.tsx";

/** What a column of the file is called after these steps. Undefined once one has split it, or dropped it by name. */
export const nameAfter = (steps: readonly Step[], fileName: string): string | undefined =>
  steps.filter(isOn).reduce<string | undefined>((name, step) => {
    if (step.op === "rename" && step.column === name) return step.to;
    const gone = step.op === "split" ? [step.column] : step.op === "dropColumns" ? step.columns : undefined;
    return gone?.includes(name!) ? undefined : name;
  }, fileName);

/** A draft keeps every option, so that trying another method loses none. A step has only those that its method takes. */
export function stepOf(draft: Fill, column = draft.column): Fill | undefined {
  const by = keysOf(draft).filter((key) => key !== column);
  const given = {
    ...draft,
    by: by.length > 0 ? by : undefined,
    orderBy: draft.orderBy === column ? undefined : draft.orderBy,
    match: draft.match || undefined,
  };
  const { method } = draft;
  const { options: taken, requires } = FILL_METHODS[method];
  if (requires && (given[requires[0]] === undefined || given[requires[0]] === "")) return undefined;
  const options = taken.flatMap((option) => (given[option] === undefined ? [] : [[option, given[option]]]));
  return { op: "fill", column, method, ...Object.fromEntries(options) };
}
