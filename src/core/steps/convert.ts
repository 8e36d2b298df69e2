import type { z } from "zod";
import type { Warning } from "../errors.ts";
import type { ReadInfo } from "../read-settings.ts";
import { remembered } from "../remembered.ts";
import { type Change, valueEdit, withEdits } from "../table/edits.ts";
import { withColumn } from "../table/reindex.ts";
import { forEachRow } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { CellType } from "../values/cell-type.ts";
import { type Conversion, converted } from "../values/convert.ts";
import type { InferredReading } from "../values/infer-reading.ts";
import { DATE_FORMATS } from "../values/types.ts";
import { listed, plural, quoted } from "../wording.ts";
import { presentColumn } from "./columns.ts";
import { addSkipped, noneSkipped } from "./skipped.ts";
import { cannotRun, requireRows, type Skipped, type SlowWork, type StepKind, type Zod } from "./step.ts";
import { onCells, valueStepSchema } from "./where.ts";

const schema = (z: Zod) =>
  valueStepSchema(z, "convert", {
    column: z.string(),
    to: z.enum(["number", "date", "boolean"]),
    dateFormat: z.enum(DATE_FORMATS).optional(),
  });

export type Convert = z.infer<ReturnType<typeof schema>>;

export function requireOrder({ to }: Convert, { isOrderGuessed }: InferredReading, title: string): void {
  if (to !== "date" || !isOrderGuessed) return;
  const advice = 'Say which comes first: set "dateFormat" to "day-first" or "month-first"';
  throw cannotRun(title, `its dates can be read in more than one order. ${advice}`);
}

/** JSON has no dates but its strings. */
export const declaredType = (to: Conversion, { format }: ReadInfo): CellType =>
  to === "date" && format.startsWith("json") ? "string" : to;

export function unconvertedWarning(title: string, to: Conversion, { count, examples }: Skipped): Warning {
  const message = `${title} left ${plural(count, "cell")} that cannot be read as a ${to}, such as ${listed(examples.slice(0, 3).map(quoted))}.`;
  return { code: "unconverted", message, count };
}

/** Decides how the column is read, and finds the cells that cannot be. */
async function survey(table: Table, column: number, step: Convert, title: string, tools: SlowWork) {
  const { to, dateFormat, where } = step;
  const reading = await tools.readingOf(column, { type: to, ...(dateFormat && { dateFormat }) });
  requireOrder(step, reading, title);
  const rows = where?.length ? await tools.rowsWhere(where) : undefined;
  const [convert, skipped] = [remembered((text) => converted(text, to, reading)), noneSkipped()];
  const hasCommas = to === "number" && reading.decimal === ",";
  let [writesPoint, leavesMark] = [false, false];
  await forEachRow(table, { columns: [column], job: tools.job, task: "Reading values" }, ([cells], at, row) => {
    if (!cells!.hasValue(at) || cells!.typeOf(at) === to) return;
    if (rows?.has(row) === false) {
      leavesMark ||= hasCommas && /[.,]\d/.test(cells!.text(at));
      return;
    }
    const plain = convert(cells!.text(at));
    if (plain === undefined) addSkipped(skipped, cells!.text(at));
    else writesPoint ||= hasCommas && plain.includes(".");
  });
  // A column is read by one mark, so among decimal commas a converted 1.250 would pass for 1250.
  if (writesPoint && leavesMark)
    throw cannotRun(title, "it would mix decimal points with the other rows' commas. Convert the whole column");
  return { convert, rows, skipped, writesPoint };
}

export const convert: StepKind<Convert> & { schema: typeof schema } = {
  schema,
  describe: ({ column, to }) => `convert ${quoted(column)} to ${to}s`,
  // The column as a whole says which mark is its decimal one, and whether the day comes first.
  dependsOn: (step) => ({ ...onCells(step), pass: true, otherRows: step.to !== "boolean" && !step.dateFormat }),

  async apply(input, step, { title, once }) {
    const table = requireRows(input, "Converting");
    const [column, { to }] = [presentColumn(table, step.column, title), step];
    const {
      convert: convertText,
      rows,
      skipped,
      writesPoint,
    } = await once((tools) => survey(table, column, step, title, tools));
    const declared = declaredType(to, table.read);
    const change: Change = (text, type) => {
      const plain = type === to ? undefined : convertText(text);
      return plain === text && (type ?? declared) === declared ? undefined : plain;
    };
    const edit = { ...valueEdit(table, column, step.op, change, rows), typeAfter: () => declared };
    return {
      table: withEdits(
        withColumn(table, column, {
          ...(!rows && { convertedTo: to }),
          ...((rows ? writesPoint : to === "number") && { decimal: "." }),
        }),
        [edit],
      ),
      skipped,
      warnings: skipped.count > 0 ? [unconvertedWarning(title, to, skipped)] : [],
    };
  },
};
