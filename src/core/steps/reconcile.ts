import type { z } from "zod";
import { Majorities } from "../keys/majorities.ts";
import { RowSet } from "../rows/row-set.ts";
import { firstWhere } from "../search.ts";
import { untyped, valueEdit, withEdits } from "../table/edits.ts";
import { type ColumnCells, forEachRow } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { trimBlanks } from "../values/white-space.ts";
import { listed, quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { cannotRun, requireRows, type SlowWork, type StepKind, type Zod } from "./step.ts";
import { onCells, valueStepSchema } from "./where.ts";

const schema = (z: Zod) => valueStepSchema(z, "reconcile", { column: z.string(), by: z.array(z.string()).min(1) });

export type Reconcile = z.infer<ReturnType<typeof schema>>;

/** The rows that differ from their group's majority, in rising order, and the value that each takes. */
async function outvoted(table: Table, columns: number[], { where }: Reconcile, { job, rowsWhere }: SlowWork) {
  const allowed = where?.length ? await rowsWhere(where) : undefined;
  const majorities = new Majorities();
  const read = (visit: (value: ColumnCells, by: readonly ColumnCells[], at: number, row: number) => void) =>
    forEachRow(table, { columns, job, task: "Comparing rows" }, (cells, at, row) => {
      if (cells.every((each) => each.hasValue(at))) visit(cells[0]!, cells.slice(1), at, row);
    });
  const [rows, groups, texts]: [number[], number[], string[]] = [[], [], []];
  await read((value, by, at) => majorities.vote(value, by, at));
  if (majorities.isDisputed) {
    await read((value, by, at) => majorities.count(value, by, at));
    await read((value, by, at, row) => {
      const [agrees, group] = [majorities.agrees(value, by, at), majorities.groupOf(by, at)];
      if (agrees && !majorities.isUnanimous(group)) texts[group] ??= trimBlanks(value.text(at));
      if (agrees !== false || allowed?.has(row) === false) return;
      rows.push(row);
      groups.push(group);
    });
  }
  return { rows: Int32Array.from(rows), values: groups.map((group) => texts[group]!) };
}

export const reconcile: StepKind<Reconcile> & { schema: typeof schema } = {
  schema,
  describe: ({ column, by }) => `reconcile ${quoted(column)} by ${listed(by.map(quoted))}`,
  dependsOn: (step) => ({ ...onCells(step), pass: true, otherRows: true }),

  async apply(input, step, { title, once }) {
    const table = requireRows(input, "Reconciling");
    const columns = [step.column, ...step.by].map((name) => presentColumn(table, name, title));
    if (columns.lastIndexOf(columns[0]!) > 0) throw cannotRun(title, "a column cannot be grouped by itself");
    const { rows, values } = await once((tools) => outvoted(table, columns, step, tools));
    const valueIn = (row: number): string => values[firstWhere(rows.length, (at) => rows[at]! >= row)]!;
    const changed = RowSet.of(table.rowCount, rows);
    const edit = valueEdit(table, columns[0]!, step.op, (_text, _type, row) => valueIn(row), changed);
    return { table: rows.length === 0 ? table : withEdits(table, [{ ...edit, typeAfter: untyped }]) };
  },
};
