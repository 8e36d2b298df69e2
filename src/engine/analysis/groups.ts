import { readingForDays } from "../../core/groups/day-keys.ts";
import { type Grouping, type GroupingRequest, groupRows, OTHER_VALUES } from "../../core/groups/grouping.ts";
import { requireRows } from "../../core/steps/step.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { type Memoized, memoize } from "../memo.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import { profilesOf } from "./profiles.ts";

export const MOST_GROUPS = 50_000;
/** A column with more distinct values than this is no category, and is not searched for causes. */
const MOST_CATEGORIES = { text: 5000, integer: 200, number: 20, boolean: 20, date: 5000 };
/** Each searched column keeps a byte or two for every row. */
const SEARCHED = { cells: 40e6, fewestColumns: 4, mostColumns: 60 };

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

export async function groupingOf(
  context: QueryContext,
  bound: BoundTable,
  column: number,
  byDay: boolean,
): Promise<Grouping> {
  const known = categoriesOf
    .peek(context, bound)
    ?.find((each) => each.column === column && each.byDay === byDay && each.sizes[OTHER_VALUES] === 0);
  if (known) return known;
  const reading = byDay ? readingForDays((await profilesOf(context, bound, [column])).get(column)!) : undefined;
  return (await groupingPass(context, { bound, requests: [{ column, byDay, reading, mostGroups: MOST_GROUPS }] }))[0]!;
}
