import type { SuspectedGap } from "../steps/step.ts";
import { sourceColumn, type Table } from "../table/table.ts";
import type { Contender } from "./backtest.ts";
import type { Loaded } from "./load.ts";
import { isModelled, LEARNED_METHODS } from "./registry.ts";

/** The suspected gaps that these methods learn from, those of the target first. */
export function suspectedGaps(
  table: Table,
  { target, orderBy }: { target: number; orderBy: number | undefined },
  { suspects }: Loaded,
  used: readonly Contender[],
): SuspectedGap[] {
  const columns = used.flatMap(({ method, by, data }) => {
    if (isModelled(method)) return [target, ...data.features!.list.map(({ column }) => column)];
    return [target, ...by, LEARNED_METHODS[method].options.includes("orderBy") ? (orderBy ?? target) : target];
  });
  return [...new Set(columns)].flatMap((column) =>
    [...suspects.get(column)!].flatMap(([value, count]) =>
      count > 0 ? { name: table.columns[column]!.name, source: sourceColumn(table, column)!, value, count } : [],
    ),
  );
}
