import { byColumn } from "../names.ts";
import { bindContext } from "../recipe/contexts.ts";
import type { Context } from "../recipe/schema.ts";
import { type AnyTable, columnNames, isScored } from "../table/table.ts";
import type { Weighting } from "./weighting.ts";

/**
 * The weights of a table after steps, given those of its `source`. A renamed column keeps its weight. The parts of a split
 * one share it, and the first is required if it was. What the context says of a name that only a step gives comes first.
 */
export function weightsAfterSteps(table: AnyTable, source: Weighting, context: Context | undefined): Weighting {
  const names = columnNames(table);
  const inSource = new Set(
    table.columns.slice(0, source.weights.length).map(({ firstName, name }) => firstName ?? name),
  );
  const named = byColumn(names, Object.entries(context?.weights ?? {}));
  const marked = context && bindContext(context, names).required;
  const [weights, required] = [new Float64Array(names.length), new Uint8Array(names.length)];
  table.columns.forEach(({ name, part }, column) => {
    const isNew = !inSource.has(name);
    const inherited = part ? weights[part.of]! / part.count : (source.weights[column] ?? 0);
    weights[column] = (isNew ? named.get(column) : undefined) ?? inherited;
    const wasRequired = part ? part.place === 0 && required[part.of] : source.required[column];
    required[column] = Number(Boolean(wasRequired || (isNew && marked?.[column])));
  });
  const ifScored = (value: number, column: number): number => (isScored(table, column) ? value : 0);
  return { weights: weights.map(ifScored), required: required.map(ifScored) };
}
