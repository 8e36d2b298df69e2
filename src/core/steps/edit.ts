import type { z } from "zod";
import { groupBy } from "../collections.ts";
import type { Warning } from "../errors.ts";
import type { Job } from "../job.ts";
import { byCurrentName } from "../table/find-column.ts";
import { ifDifferent, untyped, withEdits } from "../table/edits.ts";
import { forEachRow } from "../table/scan.ts";
import type { Cell, ColumnEdit, Table } from "../table/table.ts";
import { trimBlanks } from "../values/white-space.ts";
import { listed, plural, quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { addSkipped, noneSkipped } from "./skipped.ts";
import { requireRows, type Skipped, type StepKind, type Zod } from "./step.ts";

const schema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("edit"),
      enabled: z.boolean().optional(),
      by: z.array(z.string()).min(1),
      cells: z.array(
        z.strictObject({
          row: z.array(z.string()),
          occurrence: z.int().min(1).optional(),
          column: z.string(),
          from: z.string(),
          to: z.string().nullable(),
        }),
      ),
    })
    .refine(({ by, cells }) => cells.every(({ row }) => row.length === by.length), {
      path: ["cells"],
      error: 'must each have a value in "row" for every column in "by"',
    });

export type Edit = z.infer<ReturnType<typeof schema>>;
export type CellEdit = Edit["cells"][number];

/** The form in which an edit names a cell's text. */
export const comparedText = (cell: Cell): string => trimBlanks(cell ?? "");

/** For each edit, the remaining rows that have its values in `by` and its old text in its column. */
export async function rowsMatching(
  table: Table,
  by: readonly number[],
  edits: readonly (Pick<CellEdit, "row" | "from"> & { place: number })[],
  job: Job,
): Promise<number[][]> {
  const columns = [...by, ...new Set(edits.map(({ place }) => place))];
  const wanted = groupBy(edits.keys(), (at) => JSON.stringify(edits[at]!.row.map(comparedText)));
  const values = by.map((_, place) => new Set(edits.map(({ row }) => comparedText(row[place]))));
  const found = edits.map((): number[] => []);
  await forEachRow(table, { columns, job, task: "Finding edited rows" }, (cells, at, row) => {
    const textOf = (place: number): string => comparedText(cells[place]!.cell(at));
    if (!values.every((texts, place) => texts.has(textOf(place)))) return;
    for (const edit of wanted.get(JSON.stringify(by.map((_, place) => textOf(place)))) ?? []) {
      const { place, from } = edits[edit]!;
      if (textOf(columns.lastIndexOf(place)) === comparedText(from)) found[edit]!.push(row);
    }
  });
  return found;
}

/** What a step reports of the edits that it has left out. */
export function unmatchedEdits(title: string, cells: readonly CellEdit[]): { skipped: Skipped; warnings: Warning[] } {
  const skipped = noneSkipped();
  for (const { from, column } of cells) addSkipped(skipped, `${quoted(from)} in ${quoted(column)}`);
  const { count, examples } = skipped;
  const message = `${title} left out ${plural(count, "edit")}, for which no row fits, or more than one: ${listed(examples, count, 3)}.`;
  return { skipped, warnings: count > 0 ? [{ code: "edit-unmatched", message, count }] : [] };
}

export const edit: StepKind<Edit> & { schema: typeof schema } = {
  schema,
  describe: ({ cells }) => `edit ${plural(cells.length, "cell")}`,
  dependsOn: () => ({ values: true, weights: false, otherRows: true, pass: true }),

  async apply(input, step, { title, once }) {
    const table = requireRows(input, "Editing");
    const cells = step.cells.map((cell) => ({ ...cell, place: presentColumn(table, cell.column, title) }));
    // Without one of the columns that name it, a row is not found. That is no reason to stop the other steps.
    const by = step.by.map(byCurrentName(table)).filter((column) => column !== undefined);
    const found = by.length < step.by.length ? [] : await once(({ job }) => rowsMatching(table, by, cells, job));
    const written = new Map<number, Map<number, string | null>>();
    const unmatched: CellEdit[] = [];
    cells.forEach(({ occurrence, place, to }, at) => {
      const rows = found[at] ?? [];
      const row = occurrence ? rows[occurrence - 1] : rows.length === 1 ? rows[0] : undefined;
      if (row === undefined) unmatched.push(cells[at]!);
      else written.set(place, (written.get(place) ?? new Map<number, string | null>()).set(row, to));
    });
    const edits = [...written].map(([column, byRow]): ColumnEdit => ({
      column,
      write: (row, cell) => ifDifferent(cell, byRow.get(row)),
      typeAfter: untyped,
      methodOf: () => step.op,
    }));
    return { table: withEdits(table, edits), ...unmatchedEdits(title, unmatched) };
  },
};
