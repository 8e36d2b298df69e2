import { backgroundJobOf, type Query } from "../engine/context.ts";
import { QUERIES } from "../engine/queries/index.ts";
import { boundTable } from "../engine/tables/bound-table.ts";
import type { Request } from "../engine/types.ts";
import type { SqlRequest } from "./spark-sql.ts";

const sparkSql: Query<Request & SqlRequest, string> = async (context, request) =>
  (await import("./spark-sql.ts")).sparkSql(context, request);

/** The page will ask for more windows, so a format that was slow to give this one may prepare for them. */
function thenPreparing<Args extends Request, Window>(query: Query<Args, Window>): Query<Args, Window> {
  return async (context, request) => {
    const window = await query(context, request);
    const { source } = (await boundTable(context, request)).file;
    const job = backgroundJobOf({ cache: context.cache, signal: new AbortController().signal });
    // If that fails, rows are still read as before, and that reports any fault of the file.
    source?.prepareRows?.(job).catch(() => undefined);
    return window;
  };
}

/** What the page can ask: the engine's queries, and the one that needs the Spark compiler. */
export const PAGE_QUERIES = {
  ...QUERIES,
  rows: thenPreparing(QUERIES.rows),
  fileCells: thenPreparing(QUERIES.fileCells),
  sparkSql,
};

export type PageQuery = keyof typeof PAGE_QUERIES;
export type PageArgs<Name extends PageQuery> = Parameters<(typeof PAGE_QUERIES)[Name]>[1];
export type PageResult<Name extends PageQuery> = Awaited<ReturnType<(typeof PAGE_QUERIES)[Name]>>;
