import type { Job } from "../job.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { ColumnHints } from "../values/infer-reading.ts";
import { CellKeys } from "./cell-keys.ts";
import { ColumnProfiler } from "./column-profiler.ts";
import type { ColumnProfile } from "./types.ts";

/** Distinct values that are counted one by one, in all columns together and in any one. */
const LISTED_IN_ALL = 400_000;
const LISTED_IN_ONE = { least: 32, most: 30_000 };
/** In a large table, lists that stay in the processor's cache make the pass twice as fast. */
const LARGE = { cells: 2_000_000, mostListed: 5000 };
/** Figures so far are given at these shares of a pass over this many cells. Each costs a look at every listed value. */
const INTERIMS = [
  { share: 0, fromCells: 4_000_000 },
  { share: 0.3, fromCells: 30_000_000 },
];

export type Profiles = Map<number, ColumnProfile>;

/** Profiles the columns in `hints` in one pass, and a second for those that the first shows to be misread. */
export async function profileColumns(
  table: Table,
  hints: ReadonlyMap<number, ColumnHints>,
  job: Job,
  onInterim?: (profiles: Profiles) => void,
): Promise<Profiles> {
  const task = "Profiling";
  const isLarge = table.rowCount * table.columns.length > LARGE.cells;
  const capacity = Math.max(
    LISTED_IN_ONE.least,
    Math.min(isLarge ? LARGE.mostListed : LISTED_IN_ONE.most, Math.floor(LISTED_IN_ALL / table.columns.length)),
  );
  const profilers = [...hints].map(([column, own]) => ({ column, profiler: new ColumnProfiler(own, capacity) }));
  const snapshot = async (done: number): Promise<Profiles> => {
    const profiles: Profiles = new Map();
    for (const { column, profiler } of profilers) {
      profiles.set(column, profiler.profile());
      await job.checkpoint({ task, done });
    }
    return profiles;
  };

  const interims = INTERIMS.filter(({ fromCells }) => onInterim && table.rowCount * hints.size > fromCells).map(
    ({ share }) => share,
  );
  const keys = new CellKeys();
  for await (const batch of scan(table, { columns: [...hints.keys()], job, task })) {
    batch.columns.forEach((cells, at) => {
      keys.read(cells, batch.rowCount);
      profilers[at]!.profiler.add(cells, keys);
    });
    const done = (batch.firstRow + batch.rowCount) / table.rowCount;
    if (done > interims[0]!) {
      interims.shift();
      onInterim!(await snapshot(done));
    }
  }

  const profiles = await snapshot(1);
  const corrections = new Map(
    profilers.flatMap(({ column, profiler }) => (profiler.correction ? [[column, profiler.correction] as const] : [])),
  );
  return corrections.size === 0 ? profiles : new Map([...profiles, ...(await profileColumns(table, corrections, job))]);
}
