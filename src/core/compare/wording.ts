import { sumBy } from "../collections.ts";
import { formatCount, listed, plural, quoted } from "../wording.ts";
import type { Contribution, Differences, KeyedRows } from "./types.ts";
import { isVisible } from "./verdict.ts";

const [MOST_NAMED, MOST_RENAMES, MOST_CONTRIBUTIONS] = [20, 10, 8];

const named = (names: readonly string[]): string => listed(names.map(quoted), names.length, MOST_NAMED);

/** A sentence for the added columns, one for the removed ones, and one for each likely rename. */
export function describeColumns({ added, removed, renamed }: Differences["columns"]): string[] {
  const come = added.filter((name) => !renamed.some((pair) => pair.new === name));
  const gone = removed.filter((name) => !renamed.some((pair) => pair.old === name));
  return [
    ...(come.length > 0 ? [`Added: ${named(come)}.`] : []),
    ...(gone.length > 0 ? [`Removed: ${named(gone)}.`] : []),
    ...renamed
      .slice(0, MOST_RENAMES)
      .map((pair) => `${quoted(pair.old)} seems to have been renamed to ${quoted(pair.new)}.`),
    ...(renamed.length > MOST_RENAMES
      ? [
          `So ${renamed.length === MOST_RENAMES + 1 ? "does" : "do"} ${plural(renamed.length - MOST_RENAMES, "more column")}.`,
        ]
      : []),
  ];
}

export const describeKeys = ({ counts }: KeyedRows): string =>
  listed((["added", "removed", "changed", "unchanged"] as const).map((kind) => `${formatCount(counts[kind])} ${kind}`));

/** The largest parts, and the others as one, so that the list still adds up. */
export function mainContributions(contributions: readonly Contribution[]): Contribution[] {
  const shown = contributions.filter(({ change }) => isVisible(change));
  if (shown.length > MOST_CONTRIBUTIONS + 1) shown.length = MOST_CONTRIBUTIONS;
  const others = contributions.slice(shown.length);
  const change = sumBy(others, (each) => each.change);
  return isVisible(change) && shown.length > 0
    ? [...shown, { column: plural(others.length, "other column"), change }]
    : shown;
}
