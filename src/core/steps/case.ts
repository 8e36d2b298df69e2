import type { z } from "zod";
import { FORMAT_INFO } from "../formats.ts";
import { remembered } from "../remembered.ts";
import { type Change, respelling, valueEdit, withEdits } from "../table/edits.ts";
import { LETTER_CASES } from "../values/letter-case.ts";
import { quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";
import { onCells, rowsOf, valueStepSchema } from "./where.ts";

const schema = (z: Zod) => valueStepSchema(z, "case", { column: z.string(), to: z.enum(["lower", "upper", "title"]) });

export type Case = z.infer<ReturnType<typeof schema>>;

export const letterCase: StepKind<Case> & { schema: typeof schema } = {
  schema,
  describe: ({ column, to }) => `write ${quoted(column)} in ${to} case`,
  dependsOn: onCells,

  async apply(input, step, context) {
    const table = requireRows(input, "A change of letter case");
    const column = presentColumn(table, step.column, context.title);
    const respell = respelling(remembered(LETTER_CASES[step.to]));
    // In a text file, a converted cell is as much text as the one beside it that needed no converting.
    const change: Change = FORMAT_INFO[table.read.format].hasTypes
      ? respell
      : (text, _, row) => respell(text, "string", row);
    return { table: withEdits(table, [valueEdit(table, column, step.op, change, await rowsOf(step, context))]) };
  },
};
