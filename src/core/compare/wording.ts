import { formatCount, listed, plural, quoted } from "../wording.ts";
import type { Contribution, Differences, KeyedRows } from "./types.ts";

const [MOST_NAMED, MOST_CONTRIBUTIONS] = [20, 8];

const named = (names: readonly string[]): string => listed(names.map(quoted), names.length, MOST_NAMED);

/** A sentence for the added columns, one for the removed ones, and one for each likely rename. */
export function describeColumns({ added, removed, renamed }: Differences["columns"]): string[] {
  const come = added.filter((name) => !renamed.some((pair) => pair.new === name));
  const gone = removed.filter((name) => !renamed.some((pair) => pair.old === name));
  return [
    ...(come.length > 0 ? [`Added: ${named(come)}.`] : []),
    ...(gone.length > 0 ? [`Removed: ${named(gone)}.`] : []),
    ...renamed.map((pair) => `${quoted(pair.old)} seems to have been renamed to ${quoted(pair.new)}.`),
  ];
}

export const describeKeys = ({ counts }: KeyedRows): string =>
  listed((["added", "removed", "changed", "unchanged"] as const).map((kind) => `${formatCount(counts[kind])} ${kind}`));

/** The largest parts, and the others as one, so that the list still adds up. */
export function mainContributions(contributions: readonly Contribution[]): Contribution[] {
  if (contributions.length <= MOST_CONTRIBUTIONS + 1) return [...contributions];
  const others = contributions.slice(MOST_CONTRIBUTIONS);
  const change = others.reduce((sum, each) => sum + each.change, 0);
  return [...contributions.slice(0, MOST_CONTRIBUTIONS), { column: plural(others.length, "other column"), change }];
}
