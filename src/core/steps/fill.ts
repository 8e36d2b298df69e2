import { describeFill, type Fill, fillSchema } from "../fill/registry.ts";
import { withEdits } from "../table/edits.ts";
import { withJudgedEdits } from "../table/judge-edits.ts";
import { withCellState, withNewColumns } from "../table/reindex.ts";
import { requireRows, type StepKind } from "./step.ts";

export const fill: StepKind<Fill> & { schema: typeof fillSchema } = {
  schema: fillSchema,
  describe: describeFill,
  dependsOn: () => ({ values: true, weights: false, otherRows: true, pass: true }),
  keepsIndex: true,

  async apply(input, step, { position, once }) {
    const table = requireRows(input, "A fill");
    const { edit, addedName, closesGaps, findings, ...report } = await once(async ({ job, profilesOf }) =>
      (await import("../fill/compute.ts")).computeFill({ table, profilesOf }, { ...step, position }, job),
    );
    const widened = withNewColumns(table, addedName === undefined ? [] : [addedName], "added");
    const rows = edit.filledRows!;
    return {
      ...report,
      filled: rows.length,
      table: findings
        ? withJudgedEdits(widened, [edit], { ...findings, isUsed: [true] })
        : withCellState(withEdits(widened, [edit]), edit.column, rows, closesGaps ? "present" : "missing"),
    };
  },
};
