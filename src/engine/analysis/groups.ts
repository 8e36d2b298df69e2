import { readingForDays } from "../../core/groups/day-keys.ts";
import { type WorstGroups, worstGroups, worstOfBoth } from "../../core/groups/group-scores.ts";
import { type Grouping, type GroupingRequest, groupRows, OTHER_VALUES } from "../../core/groups/grouping.ts";
import type { ScoredTable } from "../../core/score/scored-table.ts";
import { requireRows } from "../../core/steps/step.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { type Memoized, memoize } from "../memo.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { profilesOf } from "./profiles.ts";

/** This many groups take about 200 MB. A column that has more is read in parts. */
const MOST_HELD_GROUPS = 2e6;
/** A column with more distinct values than this is no category, and is not searched for causes. */
const MOST_CATEGORIES = { text: 5000, integer: 200, number: 20, boolean: 20, date: 5000 };
/** Each searched column keeps a byte or two for every row. */
const SEARCHED = { cells: 40e6, fewestColumns: 4, mostColumns: 60 };

export interface GroupsRequest {
  column: number;
  byDay: boolean;
  /** How many to list, and how many to keep in memory at once. */
  most?: number;
  mostHeld?: number;
}

const groupingPass = memoize({
  key: ({ bound, requests }: { bound: BoundTable; requests: GroupingRequest[] }) => [bound.fileId, requests],
  keep: 2,
  compute: (context, { bound, requests }) =>
    groupRows(requireRows(bound.file, "Grouping"), requests, backgroundJobOf(context)),
});

/** The rows grouped by each column that looks like a category, and by the days of each date column. */
export const categoriesOf: Memoized<BoundTable, Grouping[]> = memoize({
  key: ({ id }: BoundTable) => id,
  keep: 1,
  async compute(context, bound) {
    const { rowCount } = bound.file;
    const candidates = [...(await profilesOf(context, bound))].flatMap(([column, profile]) => {
      const { reading, distinct, range } = profile;
      const byDay = reading.type === "date";
      const groups = byDay && range ? Math.min(distinct, (range.max - range.min) / DAY_MS + 2) : distinct;
      return distinct > 1 && groups <= Math.min(MOST_CATEGORIES[reading.type], rowCount / 2)
        ? [{ column, byDay, groups, reading: readingForDays(profile) }]
        : [];
    });
    const requests = candidates
      .toSorted((a, b) => a.groups - b.groups)
      .slice(0, Math.max(SEARCHED.fewestColumns, Math.min(SEARCHED.mostColumns, SEARCHED.cells / rowCount)))
      .map(({ column, byDay, reading }): GroupingRequest => ({
        column,
        byDay,
        reading,
        mostGroups: MOST_CATEGORIES.text,
      }));
    return groupingPass(context, { bound, requests });
  },
});

async function keyOf(
  context: QueryContext,
  bound: BoundTable,
  column: number,
  byDay: boolean,
): Promise<Omit<GroupingRequest, "mostGroups">> {
  const reading = byDay ? readingForDays((await profilesOf(context, bound, [column])).get(column)!) : undefined;
  return { column, byDay, reading };
}

async function groupingOf(
  context: QueryContext,
  bound: BoundTable,
  column: number,
  byDay: boolean,
  mostGroups: number,
): Promise<Grouping> {
  const known = categoriesOf
    .peek(context, bound)
    ?.find((each) => each.column === column && each.byDay === byDay && each.sizes[OTHER_VALUES] === 0);
  return (
    known ??
    (
      await groupingPass(context, {
        bound,
        requests: [{ ...(await keyOf(context, bound, column, byDay)), mostGroups }],
      })
    )[0]!
  );
}

/** A grouping in which each of these values has its group. */
export async function groupingWith(
  context: QueryContext,
  bound: BoundTable,
  { column, byDay, values }: { column: number; byDay: boolean; values: (string | null)[] },
): Promise<Grouping> {
  const grouping = await groupingOf(context, bound, column, byDay, MOST_HELD_GROUPS);
  if (grouping.sizes[OTHER_VALUES] === 0) return grouping;
  return (
    await groupingPass(context, {
      bound,
      requests: [{ ...(await keyOf(context, bound, column, byDay)), mostGroups: Infinity, only: values }],
    })
  )[0]!;
}

/** The `most` worst groups of all. Where they are too many to hold, each part of them costs a pass over the column. */
export async function worstGroupsOf(
  context: QueryContext,
  { bound, source }: { bound: BoundTable; source: ScoredTable },
  { column, byDay, most = Infinity, mostHeld = MOST_HELD_GROUPS }: GroupsRequest,
): Promise<WorstGroups> {
  const grouping = await groupingOf(context, bound, column, byDay, mostHeld);
  const otherRows = grouping.sizes[OTHER_VALUES]!;
  if (otherRows === 0) return worstGroups(grouping, source, most);
  const parts = 1 + Math.ceil(otherRows / mostHeld);
  let worst: WorstGroups = { groups: [], total: 0 };
  for (let part = 0; part < parts; part++) {
    const request = { ...(await keyOf(context, bound, column, byDay)), mostGroups: Infinity, share: { part, parts } };
    const [ofPart] = await groupRows(requireRows(bound.file, "Grouping"), [request], backgroundJobOf(context));
    worst = worstOfBoth(worst, worstGroups(ofPart!, source, most), most);
  }
  return worst;
}
