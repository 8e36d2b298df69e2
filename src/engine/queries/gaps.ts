import { sumBy } from "../../core/collections.ts";
import { type Bias, findBias } from "../../core/groups/bias.ts";
import { type Explanation, findExplanations } from "../../core/groups/explanations.ts";
import type { WorstGroups } from "../../core/groups/group-scores.ts";
import type { Profiles } from "../../core/profile/profile.ts";
import { requireRows } from "../../core/steps/step.ts";
import {
  type Combination,
  combinationsAmong,
  commonestCombinations,
  gappyColumns,
} from "../../core/structure/combinations.ts";
import { type Correlation, correlations as findCorrelations } from "../../core/structure/correlations.ts";
import { type GapMatrix, gapMatrix } from "../../core/structure/matrix.ts";
import { type Randomness, testRandomness } from "../../core/structure/randomness.ts";
import { categoriesOf, type GroupsRequest, worstGroupsOf } from "../analysis/groups.ts";
import { profilesOf } from "../analysis/profiles.ts";
import { backgroundJobOf, type Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { evaluate, evaluateSource } from "../steps/evaluation.ts";
import { type BoundTable, boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

// Where the gaps are and why. All but `biases` describe the file as it is, before any step.

const MOST_BIASES = 3;

/** A query that weights and steps do not affect, computed once for a table. */
function ofTable<Result>(compute: Query<BoundTable, Result>): Query<Request, Result> {
  const memoized = memoize({ key: ({ id }: BoundTable) => id, keep: 1, compute });
  return async (context, request) => memoized(context, await boundTable(context, request));
}

export const profiles: Query<Request, Profiles> = async (context, request) =>
  profilesOf(context, await boundTable(context, request));

export const explanations: Query<Request, Explanation[]> = ofTable(async (context, bound) =>
  findExplanations(bound.file.index, await categoriesOf(context, bound), backgroundJobOf(context)),
);

export const correlations: Query<Request, { pairs: Correlation[]; varying: number }> = ofTable((context, { file }) =>
  findCorrelations(file.index.patterns, backgroundJobOf(context)),
);

export const matrix: Query<Request, GapMatrix> = ofTable((context, { file }) =>
  gapMatrix(file.index, backgroundJobOf(context)),
);

export const randomness: Query<Request, Randomness | null> = ofTable(async (context, bound) =>
  testRandomness(requireRows(bound.file, "Little's test"), await profilesOf(context, bound), backgroundJobOf(context)),
);

/** The `most` worst groups. */
export const groups: Query<Request & GroupsRequest, WorstGroups> = async (context, request) =>
  worstGroupsOf(context, await evaluateSource(context, request), request);

/** The groups that the steps remove a lopsided share of. */
export const biases: Query<Request, Bias[]> = async (context, request) => {
  const { bound, result } = await evaluate(context, request);
  if (!result.table.keptCounts.includes(0)) return [];
  const groupings = await categoriesOf(context, bound);
  const comparisons = sumBy(groupings, ({ values }) => values.length);
  return groupings
    .flatMap((grouping) => findBias(grouping, result.table, comparisons) ?? [])
    .toSorted((a, b) => b.evidence - a.evidence)
    .slice(0, MOST_BIASES);
};

/** Which of the columns with the most gaps go missing together. */
export interface GapSets {
  columns: { column: number; missing: number }[];
  /** All columns that have gaps, and all combinations among `columns`. */
  gappyColumns: number;
  totalCombinations: number;
  combinations: Combination[];
}

export const gapSets: Query<Request & { mostColumns: number; mostCombinations: number }, GapSets> = async (
  context,
  request,
) => {
  const { patterns } = (await boundTable(context, request)).table.index;
  const gappy = gappyColumns(patterns);
  const columns = gappy.slice(0, request.mostColumns);
  const all = combinationsAmong(
    patterns,
    columns.map(({ column }) => column),
  );
  return {
    columns,
    gappyColumns: gappy.length,
    totalCombinations: all.length,
    combinations: all.slice(0, request.mostCombinations),
  };
};

export const combinations: Query<Request & { most: number }, ReturnType<typeof commonestCombinations>> = async (
  context,
  request,
) => commonestCombinations((await boundTable(context, request)).table.index.patterns, request.most);
