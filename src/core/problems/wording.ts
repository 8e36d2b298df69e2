import type { Step } from "../steps/registry.ts";
import { listed, plural, quoted } from "../wording.ts";
import type { Example, Fix } from "./problem.ts";

/** A recipe that lists more values than this can no longer be read. */
const MOST_REPLACED = 2000;

/** Such as `3 cells of "town" are`. */
export const cellsOf = (cells: number, column: string, one: string, many: string): string =>
  `${plural(cells, "cell")} of ${quoted(column)} ${cells === 1 ? one : many}`;

/** Such as `"Bregen" for "Bergen"`, with the first two examples. */
export const suchAs = (examples: readonly Example[]): string =>
  listed(
    examples
      .slice(0, 2)
      .map(({ value, suggestion }) => quoted(value) + (suggestion ? ` for ${quoted(suggestion)}` : "")),
  );

export const fixBy = (...steps: Step[]): Fix | null => (steps.length > 0 ? { steps } : null);

/** Replaces each value that has a suggestion. */
export function replacing(column: string, examples: readonly Example[]): Fix | null {
  const byValue = new Map(
    examples.flatMap(({ value, suggestion }) => (suggestion === undefined ? [] : [[value.trim(), suggestion]])),
  );
  const values = [...byValue].map(([from, to]) => ({ from, to }));
  return values.length > 0 && values.length <= MOST_REPLACED ? fixBy({ op: "replace", column, values }) : null;
}

export const escapedPattern = (text: string): string => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);
