import type { z } from "zod";
import type { Job } from "../job.ts";
import { KeyIds } from "../keys/key-ids.ts";
import { RepeatFinder } from "../keys/repeat-finder.ts";
import { RowKey } from "../keys/row-key.ts";
import { isUnder } from "../score/row-scores.ts";
import { withoutRows } from "../table/reindex.ts";
import { forEachRow } from "../table/scan.ts";
import { keptColumns, type Table } from "../table/table.ts";
import { listed, quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";

const schema = (z: Zod) =>
  z.strictObject({
    op: z.literal("dropDuplicates"),
    enabled: z.boolean().optional(),
    columns: z.array(z.string()).min(1).optional(),
    keep: z.enum(["first", "last", "best"]).optional(),
  });

export type DropDuplicates = z.infer<ReturnType<typeof schema>>;

/** The rows that may repeat, in file order, and for each the number of its set of equal rows. */
async function equalRows(table: Table, named: number[] | undefined, job: Job) {
  const [key, hashes, ids] = [new RowKey(), new RepeatFinder(table.rowCount), new KeyIds()];
  const request = { columns: named ?? keptColumns(table), withExtras: !named, job, task: "Comparing rows" };
  const read = (visit: (row: number) => void) =>
    forEachRow(table, request, (columns, at, row, { extras }) => {
      // Two rows that lack their identifier are not known to be the same thing.
      if (named && !columns.every((cells) => cells.hasValue(at))) return;
      key.read(columns, at, extras);
      visit(row);
    });
  const [rows, sets]: [number[], number[]] = [[], []];
  await read(() => hashes.add(key));
  if (hashes.hasRepeats) await read((row) => hashes.mayRepeat(key) && rows.push(row) && sets.push(ids.idOf(key)));
  return { rows: Int32Array.from(rows), sets: Int32Array.from(sets), setCount: ids.size };
}

export const dropDuplicates: StepKind<DropDuplicates> & { schema: typeof schema } = {
  schema,
  describe: ({ columns }) => `drop duplicates${columns ? ` of ${listed(columns.map(quoted))}` : ""}`,
  dependsOn: ({ keep }) => ({ values: true, weights: keep === "best", otherRows: true, pass: true }),

  async apply(input, { columns, keep = "first" }, { title, once, scoresOf }) {
    const table = requireRows(input, "Dropping duplicates");
    const named = columns?.map((name) => presentColumn(table, name, title));
    const { rows, sets, setCount } = await once(({ job }) => equalRows(table, named, job));
    const scores = keep === "best" ? scoresOf(table) : undefined;
    const scoreOf = (row: number): number => scores?.[table.index.rowPatterns.of(row)] ?? 0;
    const kept = new Int32Array(setCount).fill(-1);
    rows.forEach((row, at) => {
      const best = kept[sets[at]!]!;
      if (best < 0 || keep === "last" || isUnder(scoreOf(best), scoreOf(row))) kept[sets[at]!] = row;
    });
    return {
      table: withoutRows(
        table,
        rows.filter((row, at) => kept[sets[at]!] !== row),
      ),
    };
  },
};
