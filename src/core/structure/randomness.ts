import { columnGaps } from "../gaps/completeness.ts";
import type { Job } from "../job.ts";
import type { Profiles } from "../profile/profile.ts";
import { sampleRows } from "../rows/sample.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { isNumberType, valueOf } from "../values/reading.ts";
import { plural } from "../wording.ts";
import type { LittleResult } from "./little.ts";

const MOST_COLUMNS = 20;
const MOST_ROWS = 3000;
const FEWEST_VALUES = 3;

export interface Randomness extends LittleResult {
  columns: number[];
  rows: number;
}

async function readSample(table: Table, profiles: Profiles, columns: readonly number[], job: Job): Promise<number[][]> {
  const wanted = sampleRows(table.rowCount, MOST_ROWS);
  const sample: number[][] = [];
  let next = 0;
  for await (const batch of scan(table, { columns, job, task: "Sampling rows" })) {
    for (; wanted[next]! < batch.firstRow + batch.rowCount; next++) {
      const row = wanted[next]! - batch.firstRow;
      const values = batch.columns.map((cells) =>
        cells.hasValue(row) ? valueOf(cells.text(row).trim(), profiles.get(cells.column)!.reading) : Number.NaN,
      );
      // A value that is no finite number is no gap either, so its row has no place in the test.
      if (batch.columns.every((cells, at) => !cells.hasValue(row) || Number.isFinite(values[at])))
        sample.push(values as number[]);
    }
  }
  return sample;
}

/** Little's test on a sample of the number columns, those with the most gaps first. Null when it cannot be run. */
export async function testRandomness(table: Table, profiles: Profiles, job: Job): Promise<Randomness | null> {
  const gaps = columnGaps(table.index.patterns, table.index.patterns.counts);
  const candidates = [...profiles]
    .filter(
      ([column, { reading, distinct }]) =>
        isNumberType(reading.type) && distinct > 1 && gaps[column]!.notApplicable === 0,
    )
    .map(([column]) => column)
    .toSorted((a, b) => gaps[b]!.missing - gaps[a]!.missing)
    .slice(0, MOST_COLUMNS);
  if (candidates.length < 2 || gaps[candidates[0]!]!.missing === 0) return null;

  const sample = await readSample(table, profiles, candidates, job);
  const usable = [...candidates.keys()].filter((at) => {
    const values = sample.map((row) => row[at]!).filter((value) => !Number.isNaN(value));
    return values.length >= FEWEST_VALUES && values.some((value) => value !== values[0]);
  });
  if (usable.length < 2 || sample.length <= usable.length) return null;
  const result = await (
    await import("./little.ts")
  ).littlesTest(
    sample.map((row) => usable.map((at) => row[at]!)),
    job,
  );
  return result && { ...result, columns: usable.map((at) => candidates[at]!), rows: sample.length };
}

/** The test can speak against chance, and never for it. */
export function describeRandomness(result: Randomness | null): string {
  if (!result) return "Little's test needs at least two number columns that vary, and a gap in one of them.";
  const { p, columns, rows } = result;
  const basis = `${p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`}, from ${plural(columns.length, "number column")} in ${plural(rows, "row")}`;
  return p < 0.05
    ? `The gaps in the number columns are unlikely to be pure chance (${basis}): rows with gaps differ from the others, so dropping them may skew a result.`
    : `The test finds no sign that rows with gaps differ from the others (${basis}). That does not prove chance: gaps may depend on text columns, or on the missing values themselves.`;
}
