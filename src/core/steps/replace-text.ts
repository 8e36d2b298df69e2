import type { z } from "zod";
import type { Filter } from "../filter/condition.ts";
import { compilePattern } from "../recipe/pattern.ts";
import { remembered } from "../remembered.ts";
import { ifDifferent, textStaysText, valueEdit, withEdits } from "../table/edits.ts";
import { quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";
import { describeUnitChange } from "./unit-change.ts";
import { onCells, rowsOf, valueStepSchema } from "./where.ts";

const schema = (z: Zod) =>
  valueStepSchema(z, "replaceText", {
    column: z.string(),
    find: z.string().min(1, "must not be empty"),
    with: z.string(),
    regex: z.boolean().optional(),
  }).refine(({ find, regex }) => !regex || compilePattern(find), {
    path: ["find"],
    error: "must be a regular expression",
  });

export type ReplaceText = z.infer<ReturnType<typeof schema>>;

/** A regular expression is tried first as a filter, where a slow one can be stopped. */
export const filterOf = ({ where = [], regex, column, find }: ReplaceText): { where: Filter } => ({
  where: regex ? [...where, { column, matches: find }] : where,
});

function replacer({ find, with: replacement, regex }: ReplaceText): (text: string) => string {
  if (!regex) return (text) => text.replaceAll(find, () => replacement);
  const pattern = compilePattern(find, "g")!;
  return remembered((text) => text.replace(pattern, replacement));
}

export const replaceText: StepKind<ReplaceText> & { schema: typeof schema } = {
  schema,
  describe: (step) => `${describeUnitChange(step) ?? `replace ${quoted(step.find)} in`} ${quoted(step.column)}`,
  dependsOn: (step) => onCells(filterOf(step)),

  async apply(input, step, context) {
    const table = requireRows(input, "Replacing");
    const column = presentColumn(table, step.column, context.title);
    const [replaced, rows] = [replacer(step), await rowsOf(filterOf(step), context)];
    const edit = valueEdit(table, column, step.op, (text) => ifDifferent(text, replaced(text)), rows);
    return { table: withEdits(table, [{ ...edit, typeAfter: textStaysText }]) };
  },
};
