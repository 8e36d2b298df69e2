import type { z } from "zod";
import { isMissing } from "../gaps/markers.ts";
import { compilePattern } from "../recipe/pattern.ts";
import { editedCell, editsByColumn, withEdits } from "../table/edits.ts";
import { withColumn, withNewColumns, withoutColumns } from "../table/reindex.ts";
import { type Cell, type ColumnEdit, sourceColumn, type Table } from "../table/table.ts";
import { listed, quoted } from "../wording.ts";
import { presentColumn, requireFreeNames } from "./columns.ts";
import { cannotRun, requireRows, type StepKind, type Zod } from "./step.ts";
import { newNameSchema, rowsOf } from "./where.ts";

const schema = (z: Zod) =>
  z
    .strictObject({
      op: z.literal("split"),
      enabled: z.boolean().optional(),
      column: z.string(),
      at: z.string().min(1, "must not be empty").optional(),
      pattern: z
        .string()
        .min(1, "must not be empty")
        .refine((pattern) => compilePattern(pattern), "must be a regular expression")
        .optional(),
      into: z.array(newNameSchema(z)).min(2),
    })
    .refine(({ at, pattern }) => (at === undefined) !== (pattern === undefined), 'needs either "at" or "pattern"');

export type Split = z.infer<ReturnType<typeof schema>>;

/** Cuts a text at its first separators, into at most as many parts as there are new columns. */
function splitter({ at, pattern, into }: Split): (text: string) => string[] {
  const separator = pattern === undefined ? undefined : compilePattern(pattern, "g")!;
  return (text) => {
    if (!separator) {
      const pieces = text.split(at!);
      return pieces.length > into.length ? [...pieces.splice(0, into.length - 1), pieces.join(at)] : pieces;
    }
    const parts: string[] = [];
    let start = 0;
    for (const { index, 0: found } of text.matchAll(separator)) {
      if (parts.length === into.length - 1) break;
      if (found === "" && (index === start || index === text.length)) continue;
      parts.push(text.slice(start, index));
      start = index + found.length;
    }
    return [...parts, text.slice(start)];
  };
}

/** The parts have the missing values and the condition of the column that they replace. */
function withParts(input: Table, column: number, names: readonly string[]): Table {
  const [first, { markers }] = [input.columns.length, input.columns[column]!];
  const table = names.reduce(
    (result, _, place) =>
      withColumn(result, first + place, { markers, part: { of: column, place, count: names.length } }),
    withNewColumns(withoutColumns(input, [column]), names, "split"),
  );
  const own = input.conditions.filter((condition) => condition.column === column);
  const inherited = own.flatMap((condition) => names.map((_, place) => ({ ...condition, column: first + place })));
  return { ...table, conditions: [...input.conditions, ...inherited] };
}

export const split: StepKind<Split> & { schema: typeof schema } = {
  schema,
  describe: ({ column, into }) => `split ${quoted(column)} into ${listed(into.map(quoted))}`,
  dependsOn: () => ({ values: true, weights: false, otherRows: false, pass: true }),
  newNames: ({ into }) => into,

  async apply(input, step, context) {
    const table = requireRows(input, "Splitting");
    const column = presentColumn(table, step.column, context.title);
    if (sourceColumn(table, column) === undefined)
      throw cannotRun(context.title, "only a column of the file can be split");
    requireFreeNames(table, step.into, column, context.title);
    // A regular expression is tried first as a filter, where a slow one can be stopped.
    const rows = await rowsOf({ where: step.pattern ? [{ column: step.column, matches: step.pattern }] : [] }, context);
    const [before, { markers }, cut] = [editsByColumn(table.edits)(column), table.columns[column]!, splitter(step)];
    let last: { text: Cell; parts: string[] } = { text: undefined, parts: [] };
    const partsOf = (text: Cell, row: number): string[] => {
      if (!text) return [];
      if (rows?.has(row) === false) return [text];
      // N/A is one gap, and not N and A.
      if (text !== last.text) last = { text, parts: isMissing(text, markers) ? [text] : cut(text) };
      return last.parts;
    };
    const edits = step.into.map((_, place): ColumnEdit => ({
      column: table.columns.length + place,
      makesCells: true,
      write(row, saved, type) {
        const edited = editedCell(before, row, saved, type);
        return partsOf(edited === undefined ? saved : edited, row)[place] || null;
      },
      typeAfter: (type) => type && "string",
      methodOf: () => step.op,
    }));
    return { table: withEdits(withParts(table, column, step.into), edits) };
  },
};
