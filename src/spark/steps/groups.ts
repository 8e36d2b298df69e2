import { isPresent, ROW_ORDER } from "../cells.ts";
import { trimmed } from "../sql.ts";
import type { StepChain, SteppedColumn, StepView } from "./chain.ts";

/** The cell may be invalid. */
export const hasValue = ({ state }: SteppedColumn): string => isPresent(state);

/** The form in which steps compare cells. */
export const comparedText = ({ text }: SteppedColumn): string => `coalesce(${trimmed(text)}, '')`;

export const keyOf = (columns: readonly SteppedColumn[]): string => `array(${columns.map(comparedText).join(", ")})`;

/**
 * The start of a window over the rows that take part and have the same `key`. Any other row is a group by itself, since
 * otherwise all of those would go to one task. Windows, unlike joins, add no second copy of the steps to the plan.
 */
export function sameKey(chain: StepChain, view: StepView, takesPart: string, key: string, name = "key"): string {
  const ids = chain.define(view, {
    [name]: `if(${takesPart},\n    ${key}, NULL)`,
    [`no_${name}`]: `if(${takesPart}, NULL, ${ROW_ORDER})`,
  });
  return `PARTITION BY ${Object.values(ids).join(", ")}`;
}
