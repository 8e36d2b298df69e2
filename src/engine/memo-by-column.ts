import { LRUCache } from "lru-cache";
import type { AnyTable } from "../core/table/table.ts";
import type { QueryContext } from "./context.ts";
import { memoize } from "./memo.ts";

/** Some columns of a table, each with the settings that its result depends on. */
interface ColumnsRequest<T extends AnyTable, Settings> {
  table: T;
  /** Equal for equal tables. */
  tableKey: unknown;
  settings: ReadonlyMap<number, Settings>;
}

type ColumnPass<T extends AnyTable, Settings, Result> = (
  context: QueryContext,
  request: ColumnsRequest<T, Settings>,
) => Promise<Map<number, Result>>;

/** Memoizes a pass column by column, so that a change to one column's settings reads only that column again. */
export function memoizeByColumn<T extends AnyTable, Settings, Result extends object>(
  pass: ColumnPass<T, Settings, Result>,
): ColumnPass<T, Settings, Result> {
  type Request = ColumnsRequest<T, Settings>;
  const resultsOf = memoize({
    key: ({ tableKey }: Request) => tableKey,
    keep: 4,
    compute: async (_, { table }) => new LRUCache<string, Result>({ max: 2 * table.columns.length }),
  });
  const sharedPass = memoize({
    key: ({ tableKey, settings }: Request) => [tableKey, [...settings]],
    keep: 1,
    compute: pass,
  });

  return async (context, request) => {
    const known = await resultsOf(context, request);
    const keyOf = (column: number): string => JSON.stringify([column, request.settings.get(column)]);
    const results = new Map([...request.settings.keys()].map((column) => [column, known.get(keyOf(column))]));
    const unknown = new Map([...request.settings].filter(([column]) => !results.get(column)));
    for (const [column, result] of unknown.size > 0
      ? await sharedPass(context, { ...request, settings: unknown })
      : []) {
      known.set(keyOf(column), result);
      results.set(column, result);
    }
    return results as Map<number, Result>;
  };
}
