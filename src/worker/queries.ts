import type { Query } from "../engine/context.ts";
import { QUERIES } from "../engine/queries/index.ts";
import type { Request } from "../engine/types.ts";
import type { SqlRequest } from "./spark-sql.ts";

const sparkSql: Query<Request & SqlRequest, string> = async (context, request) =>
  (await import("./spark-sql.ts")).sparkSql(context, request);

/** What the page can ask: the engine's queries, and the one that needs the Spark compiler. */
export const PAGE_QUERIES = { ...QUERIES, sparkSql };

export type PageQuery = keyof typeof PAGE_QUERIES;
export type PageArgs<Name extends PageQuery> = Parameters<(typeof PAGE_QUERIES)[Name]>[1];
export type PageResult<Name extends PageQuery> = Awaited<ReturnType<(typeof PAGE_QUERIES)[Name]>>;
