import type { Step } from "../steps/registry.ts";
import { listed, plural, quoted } from "../wording.ts";
import { difference } from "./likeness.ts";
import type { Example, Fix } from "./problem.ts";

/** A recipe that lists more values than this can no longer be read. */
const MOST_REPLACED = 2000;

/** Such as `3 cells of "town" are`. */
export const cellsOf = (cells: number, column: string, one: string, many: string): string =>
  `${plural(cells, "cell")} of ${quoted(column)} ${cells === 1 ? one : many}`;

/** A value and its suggestion. Long ones are shown from just before their first difference. */
export function excerpts({ value, suggestion }: Example): [string, ...string[]] {
  if (!suggestion) return [value];
  const start = difference(value, suggestion).at - 20;
  return start > 10 ? [`…${value.slice(start)}`, `…${suggestion.slice(start)}`] : [value, suggestion];
}

/** Such as `"Bregen" for "Bergen"`, with the first two examples. */
export const suchAs = (examples: readonly Example[]): string =>
  listed(examples.slice(0, 2).map((example) => excerpts(example).map(quoted).join(" for ")));

export const fixBy = (...steps: Step[]): Fix | null => (steps.length > 0 ? { steps } : null);

/** Replaces each value that has a suggestion. */
export function replacing(column: string, examples: readonly Example[]): Fix | null {
  const byValue = new Map(
    examples.flatMap(({ value, suggestion }) => (suggestion === undefined ? [] : [[value.trim(), suggestion]])),
  );
  const values = [...byValue].map(([from, to]) => ({ from, to }));
  return values.length > 0 && values.length <= MOST_REPLACED ? fixBy({ op: "replace", column, values }) : null;
}
