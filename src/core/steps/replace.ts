import type { z } from "zod";
import { type Change, ifDifferent, untyped, valueEdit, withEdits } from "../table/edits.ts";
import { type DecimalMark, readNumber } from "../values/number.ts";
import { trimBlanks } from "../values/white-space.ts";
import { quoted } from "../wording.ts";
import { cellText, decimalOf } from "./cell-text.ts";
import { presentColumn } from "./columns.ts";
import { requireRows, type StepKind, type Zod } from "./step.ts";
import { cellValueSchema, onCells, rowsOf, valueStepSchema } from "./where.ts";

const schema = (z: Zod) =>
  valueStepSchema(z, "replace", {
    column: z.string(),
    values: z.array(z.strictObject({ from: z.union([z.string(), z.number(), z.boolean()]), to: cellValueSchema(z) })),
  });

export type Replace = z.infer<ReturnType<typeof schema>>;

/** A cell is looked up as it is, then trimmed, and then as a number. Of two entries for one value, the first counts. */
function replacement({ values }: Replace, decimal: DecimalMark): Change {
  const byValue = new Map<string | number | undefined, string | null>(
    values.toReversed().map(({ from, to }) => [typeof from === "number" ? from : String(from), cellText(to, decimal)]),
  );
  const hasNumbers = values.some(({ from }) => typeof from === "number");
  const numberOf = (text: string): number | undefined => {
    const number = hasNumbers ? readNumber(text, decimal) : null;
    return number && !number.prefix && !number.suffix ? number.value : undefined;
  };
  return (text) => {
    let key: string | number | undefined = text;
    if (!byValue.has(key)) key = trimBlanks(text);
    if (!byValue.has(key)) key = numberOf(text);
    return ifDifferent(text, byValue.get(key));
  };
}

export const replace: StepKind<Replace> & { schema: typeof schema } = {
  schema,
  describe: ({ column }) => `replace values in ${quoted(column)}`,
  dependsOn: onCells,

  async apply(input, step, context) {
    const table = requireRows(input, "Replacing");
    const column = presentColumn(table, step.column, context.title);
    const change = replacement(step, decimalOf(table, column));
    const edit = valueEdit(table, column, step.op, change, await rowsOf(step, context));
    return { table: withEdits(table, [{ ...edit, typeAfter: untyped }]) };
  },
};
