import type { Job } from "../job.ts";
import { type ColumnValues, valueIdOf } from "./column-values.ts";
import { type Groups, groupsOf, voteOf } from "./groups.ts";

/** The rows of all pairs of columns together, and the least and most for one pair. */
const SAMPLE = { all: 60e6, least: 200, most: 20_000 };
/** Rows that could have disagreed with the first of their group. */
const LEAST_EVIDENCE = 20;

/** How nearly `by` determines `column`. */
export interface Dependency {
  by: ColumnValues;
  column: ColumnValues;
  /** The share of rows that agree with their group, not counting the first of each. */
  agreement: number;
  /** How much of the way that is from always guessing the commonest value to never being wrong. */
  lift: number;
  /** The same without stray values, which win in no group. Typos lower `lift` and not this. */
  liftOfUsual: number;
  /** The share of the column's commonest value. */
  baseline: number;
}

const liftOf = (agreement: number, baseline: number): number =>
  baseline >= 1 ? 0 : (agreement - baseline) / (1 - baseline);

function measure(groups: Groups, by: ColumnValues, column: ColumnValues): Dependency | undefined {
  const { winners, wins, sizes } = voteOf(groups, column);
  const isUsual = new Uint8Array(column.values.length);
  let [voters, agreeing, groupCount] = [0, 0, 0];
  sizes.forEach((size, group) => {
    if (size < 2) return;
    voters += size;
    agreeing += wins[group]!;
    groupCount++;
    if (wins[group]! > 1) isUsual[winners[group]!] = 1;
  });
  const evidence = voters - groupCount;
  if (evidence < LEAST_EVIDENCE || groupCount < 3 || agreeing - groupCount < 0.3 * evidence) return undefined;
  const counts = new Int32Array(column.values.length);
  for (const row of groups.rows)
    if (valueIdOf(column, row) >= 0 && sizes[valueIdOf(by, row)]! > 1) counts[valueIdOf(column, row)]!++;
  const commonest = counts.reduce((most, count) => Math.max(most, count), 0);
  const usual = counts.reduce((sum, count, value) => sum + count * isUsual[value]!, 0);
  const [agreement, baseline] = [(agreeing - groupCount) / evidence, commonest / voters];
  const liftOfUsual = liftOf(Math.min(1, (agreeing - groupCount) / Math.max(1, usual - groupCount)), commonest / usual);
  return { by, column, agreement, baseline, lift: liftOf(agreement, baseline), liftOfUsual };
}

/** The pairs of columns in which one goes some way to determine the other, measured on a sample of whole groups. */
export async function findDependencies(all: readonly ColumnValues[], job: Job): Promise<Dependency[]> {
  const columns = all.filter(({ codes, values }) => codes && values.length > 1 && values[0]!.count > 1);
  const mostRows = Math.max(SAMPLE.least, Math.min(SAMPLE.most, SAMPLE.all / columns.length ** 2));
  const found: Dependency[] = [];
  for (const [at, by] of columns.entries()) {
    await job.checkpoint({ task: "Comparing columns", done: at / columns.length });
    const groups = groupsOf(by, mostRows);
    for (const column of columns) {
      const dependency = column === by ? undefined : measure(groups, by, column);
      if (dependency && Math.max(dependency.lift, dependency.liftOfUsual) >= 0.3) found.push(dependency);
    }
  }
  return found;
}

/** Whether a dependency holds in all but a few rows. */
export const isStrong = ({ agreement, liftOfUsual }: Dependency): boolean => agreement >= 0.8 && liftOfUsual >= 0.93;
