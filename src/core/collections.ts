// Sums, groups and tallies, which Node 20 lacks. A loop over every row or pattern is written out instead, for speed.

export function sumBy<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

export const sum = (values: Iterable<number>): number => sumBy(values, (value) => value);

/** The sum of the counts in a tally. */
export const totalCount = (items: Iterable<{ count: number }>): number => sumBy(items, ({ count }) => count);

/** Adds an item to the list under a key. */
export function addTo<Key, T>(lists: Map<Key, T[]>, key: Key, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** As `Map.groupBy`: groups are in the order of their first items. */
export function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** How many items have each key, or with `countOf` the sum of their counts. */
export function countBy<Key, T>(
  items: Iterable<T>,
  keyOf: (item: T) => Key,
  countOf: (item: T) => number = () => 1,
): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + countOf(item));
  }
  return counts;
}

/** Counts cells by their value, or by some property of it. The commonest comes first, and an undefined key is left out. */
export function tally(
  values: Iterable<{ value: string; count: number }>,
  keyOf: (value: string) => string | undefined = (value) => value,
): { value: string; count: number }[] {
  return [
    ...countBy(
      values,
      ({ value }) => keyOf(value),
      ({ count }) => count,
    ),
  ]
    .flatMap(([value, count]) => (value === undefined ? [] : { value, count }))
    .toSorted((a, b) => b.count - a.count);
}

/** The object without its undefined values. */
export const defined = <T extends object>(object: T): T =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
