/** A name as the start and the end that it shares with the others, and what tells it apart between them. */
export type SplitName = [start: string, own: string, end: string];

/** `sales-`, `02` and `.csv`, among other months. */
export function splitNames(names: readonly string[]): SplitName[] {
  const words = names.map((name) => name.split(/(?<=[-_./ =])|(?=[./])/));
  const fewest = Math.min(...words.map(({ length }) => length));
  const isShared = (at: number): boolean => words.every((each) => each.at(at) === words[0]!.at(at));
  let [start, end] = [0, 0];
  while (start < fewest - 1 && isShared(start)) start++;
  while (start + end < fewest - 1 && isShared(-end - 1)) end++;
  return words.map((each) => {
    const last = each.length - end;
    return [each.slice(0, start).join(""), each.slice(start, last).join(""), each.slice(last).join("")];
  });
}
