import type { Warning } from "../../core/errors.ts";
import { isSameProblem } from "../../core/problems/fixes.ts";
import type { Example, Problem, ProblemName } from "../../core/problems/problem.ts";
import type { Column } from "../../core/table/table.ts";
import { problemsSoFar, rankedProblems } from "../analysis/problems.ts";
import type { Query } from "../context.ts";
import type { Request } from "../types.ts";

export interface ProblemList {
  problems: Problem[];
  /** The columns of the table that was searched, as `withFixes` needs them. */
  columns: Pick<Column, "name" | "firstName" | "markers" | "part">[];
  /** They say where the search was cut short. */
  warnings: Warning[];
  /** The search goes on. Asking again gives more. */
  isPartial: boolean;
  /** Once it has ended, `rows` takes this to mark the suspected cells. */
  searchKey: string | undefined;
}

/** As `problems`, but a long search replies whenever it has found more. */
export const problemList: Query<Request, ProblemList> = async (context, request) => {
  const { table, found, warnings, searchKey } = await problemsSoFar(context, request);
  return {
    problems: found.map(({ problem }) => problem),
    columns: table.columns.map(({ name, firstName, markers, part }) => ({
      name,
      markers,
      ...(firstName !== undefined && { firstName }),
      ...(part && { part }),
    })),
    warnings,
    isPartial: searchKey === undefined,
    searchKey,
  };
};

/** The values of one problem, for a review one by one. */
export const problemValues: Query<Request & { problem: ProblemName }, Example[]> = async (context, request) =>
  (await rankedProblems(context, request)).found.flatMap(({ problem, values }) =>
    isSameProblem(problem, request.problem) ? values : [],
  );
