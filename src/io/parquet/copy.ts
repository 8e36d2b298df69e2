import type { SchemaElement } from "hyparquet";
import type { Warning } from "../../core/errors.ts";
import { type EditReader, readEdits } from "../edit-reader.ts";
import { type AddedColumn, type ExportPlan, newNamesOf } from "../../core/export/plan.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import type { Job } from "../../core/job.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import { listed, quoted } from "../../core/wording.ts";
import type { ByteSink } from "../source.ts";
import { cellReader } from "./cells.ts";
import { type CopiedField, copyLayout } from "./copy-layout.ts";
import { type Cursor, openCursors } from "./cursor.ts";
import { FileWriter, textElement } from "./file-writer.ts";
import type { Footer } from "./footer.ts";
import { ReorderedRows, type ValueSink } from "./reordered-rows.ts";
import type { Leaf } from "./schema.ts";
import { type Spelling, SPELLINGS_KEY, spellingsEntry } from "./spellings.ts";
import { parserOf } from "./value-parse.ts";

/** Moves past a row, and writes it if it is kept. */
type RowCopier = (row: number, isKept: boolean) => void;
type EditOf = ((row: number) => string | null | undefined) | undefined;

const STEP_CELLS = 2 ** 16;

function leafCopier({ node, placement }: CopiedField, cursor: Cursor, chunk: ValueSink, editOf: EditOf): RowCopier {
  const parse = parserOf(cursor.leaf.element);
  const levelOf = (level: number): number => (placement === "kept" ? level : Math.max(0, level - node.definition + 1));
  const present = cursor.leaf.definition;
  return (row, isKept) => {
    const edit = isKept ? editOf?.(row) : undefined;
    do {
      const { definition, repetition } = cursor;
      const value = cursor.next();
      if (edit === null) chunk.add(null, levelOf(Math.min(definition, present - 1)));
      else if (edit !== undefined) chunk.add(parse(edit)!);
      else if (isKept) chunk.add(value, levelOf(definition), repetition);
    } while (cursor.repetition > 0);
  };
}

function textCopier(read: () => string | null, editOf: EditOf, write: (text: string | null) => void): RowCopier {
  return (row, isKept) => {
    const text = read();
    if (!isKept) return;
    const edit = editOf?.(row);
    write(edit === undefined ? text : edit);
  };
}

/** An added column has the first of these types that all its cells are spelled as, or else is text. */
const ADDED_TYPES: [Omit<SchemaElement, "name">, RegExp, CellType?][] = [
  [{ type: "BOOLEAN" }, /^(true|false)$/, "boolean"],
  [{ type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } }, /^\d{4}-\d\d-\d\d$/, "date"],
  [{ type: "INT64" }, /^(0|-?[1-9]\d{0,14})$/],
  [{ type: "DOUBLE" }, /^(?=.{1,15}$)-?(0|[1-9]\d*)(\.\d+)?$/],
];

function addedElement({ name, type, cellOf }: AddedColumn, plan: ExportPlan, rowCount: number): SchemaElement {
  let fitting = ADDED_TYPES.filter(([, , declared]) => !declared || declared === type);
  for (let row = 0; row < rowCount && fitting.length > 0; row++) {
    const cell = plan.includes(row) ? cellOf(row) : null;
    if (cell !== null)
      fitting = fitting.filter(
        ([element, spelling, declared]) =>
          spelling.test(cell) && (!declared || parserOf({ ...element, name })(cell) !== undefined),
      );
  }
  return fitting[0] ? { ...fitting[0][0], name, repetition_type: "OPTIONAL" } : textElement(name);
}

/** Writes the plan's rows and columns from the stored values, so that every type comes through as it was. */
export async function copyRows(
  footer: Footer,
  spellings: (Spelling | undefined)[],
  plan: ExportPlan,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const { fields, schema, warnings } = await copyLayout(footer, plan, job);
  const added = plan.added.map((column) => addedElement(column, plan, footer.rowCount));
  const addedParsers = added.map(parserOf);
  const file = new FileWriter([...schema, ...added.map((element) => [element])], sink);
  const reordered = plan.positions && new ReorderedRows(file, plan.rowCount);
  const { chunks } = reordered ?? file;
  const addedChunks = chunks.slice(chunks.length - added.length);
  // The parts of a split column come from its edits alone.
  const leaves = fields.flatMap(({ node, column, source }) => (column === source ? node.leaves : []));
  const stepRows = Math.ceil(STEP_CELLS / Math.max(1, leaves.length));

  function copiersOver(cursors: Map<Leaf, Cursor>, edits: EditReader): RowCopier[] {
    let next = 0;
    return fields.flatMap((field) => {
      const { node, column, source, placement, converted } = field;
      const editOf = plan.editedColumns.includes(column) ? (row: number) => edits.editOf(row, column) : undefined;
      if (placement !== "text")
        return node.leaves.map((leaf) => leafCopier(field, cursors.get(leaf)!, chunks[next++]!, editOf));
      const read = column === source ? cellReader(node, cursors, spellings[column]) : () => null;
      const [chunk, parse] = [chunks[next++]!, converted && parserOf({ ...converted.type, name: "" })];
      const { markers } = plan.table.columns[column]!;
      return textCopier(read, editOf, (text) =>
        chunk.add(!parse || text === null ? text : isMissing(text, markers) ? null : parse(text)!),
      );
    });
  }

  await readEdits(plan.table, plan.editedColumns, async (edits) => {
    for (const group of footer.groups) {
      const copiers = copiersOver(await openCursors(footer, group, leaves), edits);
      for (let row = group.firstRow; row < group.firstRow + group.rowCount; row++) {
        if (row % stepRows === 0) await job.checkpoint({ task: "Writing", done: row / footer.rowCount });
        if (row >= edits.end) await edits.advance();
        const isKept = plan.includes(row);
        for (const copy of copiers) copy(row, isKept);
        if (!isKept) continue;
        for (const [at, chunk] of addedChunks.entries()) {
          const cell = plan.added[at]!.cellOf(row);
          chunk.add(cell === null ? null : addedParsers[at]!(cell)!);
        }
        if (reordered) await reordered.endRow(plan.positions![row]!);
        else if (file.endRow()) await file.endGroup();
      }
      // Held values are views of the source's pages, and would keep them all in memory.
      await file.endGroup();
    }
  });

  await reordered?.write(job);

  // Other tools describe the columns here, and would misread the file by a description that no longer holds.
  const hasSameSchema =
    added.length === 0 &&
    newNamesOf(plan).size === 0 &&
    fields.length === footer.fields.length &&
    fields.every(({ placement }) => placement === "kept");
  await file.finish([
    ...footer.keyValues.filter(({ key }) => hasSameSchema && key !== SPELLINGS_KEY),
    ...spellingsEntry(
      fields.flatMap(({ name, column, converted }) => {
        const spelling = converted ? converted.spelling : spellings[column];
        return spelling ? [[name, spelling]] : [];
      }),
    ),
  ]);
  const lost = footer.keyValues
    .filter(({ key }) => !hasSameSchema && key !== SPELLINGS_KEY)
    .map(({ key }) => quoted(key));
  const message = `The columns changed, so what other tools noted about them is left out (${listed(lost)}). They may read time zones, categories or geometry differently.`;
  return lost.length > 0 ? [...warnings, { code: "metadata-dropped", message }] : warnings;
}
