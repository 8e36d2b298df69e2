import { type FillData, Guesses, type Method, NONE } from "../data.ts";

/** What one group's known rows give to its gaps. */
type Summarise = (rows: Int32Array, data: FillData) => { donor: number } | { number: number } | undefined;

/** The rows of each group, in their own order. Rows without a group are left out. */
export function splitByGroup(rows: Int32Array, groups: Int32Array | null): (group: number) => Int32Array {
  if (!groups) return () => rows;
  const count = rows.reduce((most, row) => Math.max(most, groups[row]! + 1), 0);
  const starts = new Int32Array(count + 2);
  for (const row of rows) if (groups[row] !== NONE) starts[groups[row]! + 2]!++;
  for (let group = 2; group < starts.length; group++) starts[group]! += starts[group - 1]!;
  const sorted = new Int32Array(rows.length);
  for (const row of rows) if (groups[row] !== NONE) sorted[starts[groups[row]! + 1]!++] = row;
  return (group) =>
    group === NONE || group >= count ? sorted.subarray(0, 0) : sorted.subarray(starts[group], starts[group + 1]);
}

const byGroup =
  (summarise: Summarise): Method =>
  (data, { known, wanted }) => {
    const rowsOf = splitByGroup(known, data.groups);
    const summaries = new Map<number, ReturnType<Summarise>>();
    const guesses = new Guesses(wanted.length);
    wanted.forEach((row, at) => {
      const group = data.groups?.[row] ?? 0;
      if (!summaries.has(group))
        summaries.set(group, rowsOf(group).length > 0 ? summarise(rowsOf(group), data) : undefined);
      const summary = summaries.get(group);
      if (summary && "donor" in summary) guesses.donors[at] = summary.donor;
      else if (summary) guesses.numbers[at] = summary.number;
    });
    return guesses;
  };

/** The first of these rows to hold their commonest value. Of equally common values, the one that comes first. */
export function commonestRow(rows: Iterable<number>, codes: Int32Array): number {
  const counts = new Map<number, number>();
  let most = 0;
  for (const row of rows) {
    const count = (counts.get(codes[row]!) ?? 0) + 1;
    counts.set(codes[row]!, count);
    most = Math.max(most, count);
  }
  for (const row of rows) if (counts.get(codes[row]!) === most) return row;
  return NONE;
}

export const mean = byGroup((rows, { numbers }) => ({
  number: rows.reduce((sum, row) => sum + numbers![row]!, 0) / rows.length,
}));

export const median = byGroup((rows, { numbers }) => {
  const sorted = new Float64Array(rows.length);
  rows.forEach((row, at) => (sorted[at] = numbers![row]!));
  sorted.sort();
  return { number: (sorted[(rows.length - 1) >> 1]! + sorted[rows.length >> 1]!) / 2 };
});

export const mode = byGroup((rows, { codes }) => ({ donor: commonestRow(rows, codes) }));

export const lookup = byGroup((rows, { codes }) =>
  rows.every((row) => codes[row] === codes[rows[0]!]) ? { donor: rows[0]! } : undefined,
);
