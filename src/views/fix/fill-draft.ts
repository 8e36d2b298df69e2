import { OPTIONS_OF } from "../../core/fill/method-names.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { keysOf } from "./method-labels.ts";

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
  if (
    (method === "lookup" && !given.by) ||
    (method === "constant" && (draft.value === undefined || draft.value === ""))
  )
    return undefined;
  const options = OPTIONS_OF[method].flatMap((option) =>
    given[option] === undefined ? [] : [[option, given[option]]],
  );
  return { op: "fill", column, method, ...Object.fromEntries(options) };
}
