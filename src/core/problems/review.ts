import type { Example, Fix } from "./problem.ts";
import { replacing } from "./wording.ts";

/** Spellings of one thing. */
export interface SpellingGroup {
  /** The one that the others are taken to mean. */
  usual: string;
  variants: { value: string; count: number }[];
}

/** What a user has changed in a review. */
export interface SpellingChoices {
  /** The spelling to keep, by the group's usual one. */
  kept: ReadonlyMap<string, string>;
  /** Spellings that stay as they are. */
  unticked: ReadonlySet<string>;
}

/** Values that differ only in the space around them are one spelling, as they are to the fix. */
export function spellingGroups(values: readonly Example[]): SpellingGroup[] {
  const groups = new Map<string, Map<string, number>>();
  for (const { value, count, suggestion } of values) {
    if (!suggestion) continue;
    const counts = groups.get(suggestion) ?? new Map<string, number>();
    groups.set(suggestion, counts.set(value.trim(), (counts.get(value.trim()) ?? 0) + count));
  }
  return [...groups].map(([usual, counts]) => ({
    usual,
    variants: [...counts].map(([value, count]) => ({ value, count })),
  }));
}

export const reviewedFix = (
  column: string,
  groups: readonly SpellingGroup[],
  { kept, unticked }: SpellingChoices,
): Fix | null =>
  replacing(
    column,
    groups.flatMap(({ usual, variants }) => {
      const suggestion = kept.get(usual) ?? usual;
      return [{ value: usual, count: 0 }, ...variants]
        .filter(({ value }) => value !== suggestion && !unticked.has(value))
        .map((each) => ({ ...each, suggestion }));
    }),
  );
