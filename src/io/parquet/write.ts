import type { SchemaElement } from "hyparquet";
import type { Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { columnKinds, textWarnings } from "../column-kinds.ts";
import { type OutputCell, type OutputTable, textOf } from "../output-rows.ts";
import { type ByteSink, fileChanged } from "../source.ts";
import type { ChunkWriter } from "./chunk-writer.ts";
import { type ColumnType, TypeChooser } from "./column-types.ts";
import { FileWriter } from "./file-writer.ts";
import { listItems } from "./list-items.ts";
import { spellingsEntry } from "./spellings.ts";
import { parserOf } from "./value-parse.ts";

/** A list is an optional group around a repeated one, so it takes two definition levels. */
function elementsOf(name: string, { type, listDepth = 0 }: ColumnType): SchemaElement[] {
  if (listDepth === 0) return [{ ...type, name, repetition_type: "OPTIONAL" }];
  return [
    { name, repetition_type: "OPTIONAL", num_children: 1, converted_type: "LIST", logical_type: { type: "LIST" } },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...elementsOf("element", { type, listDepth: listDepth - 1 }),
  ];
}

function cellWriter({ type, listDepth = 0 }: ColumnType, chunk: ChunkWriter): (cell: OutputCell) => void {
  const parse = parserOf({ ...type, name: "" });
  const isJson = type.converted_type === "JSON";
  function add(cell: OutputCell, depth: number, repetition: number): void {
    if (cell === null || cell === undefined) return chunk.add(null, 2 * depth, repetition);
    const text = textOf(cell);
    if (depth < listDepth) {
      const items = listItems(text);
      if (items.length === 0) chunk.add(null, 2 * depth + 1, repetition);
      return items.forEach((item, at) => add(item, depth + 1, at === 0 ? repetition : depth + 1));
    }
    const value = parse(isJson && typeof cell !== "string" && cell.type === "string" ? JSON.stringify(text) : text);
    // Every value fitted its type on the first pass.
    if (value === undefined) throw fileChanged();
    chunk.add(value, 2 * depth + 1, repetition);
  }
  return (cell) => add(cell, 0, 0);
}

export async function writeParquet(table: OutputTable, sink: ByteSink, job: Job): Promise<Warning[]> {
  const { names } = table;
  const choosers = names.map(() => new TypeChooser());
  const kinds = await columnKinds(table, job, (value, column) => choosers[column]!.add(value));
  const types = kinds.map((kind, at) => choosers[at]!.typeFor(kind));
  const file = new FileWriter(
    types.map((type, at) => elementsOf(names[at]!, type)),
    sink,
  );
  const writers = types.map((type, at) => cellWriter(type, file.chunks[at]!));
  for await (const rows of table.batches(job, "Writing")) {
    for (const row of rows) {
      for (let column = 0; column < writers.length; column++) writers[column]!(row[column]);
      if (file.endRow()) await file.endGroup();
    }
  }
  await file.finish(spellingsEntry(types.flatMap(({ spelling }, at) => (spelling ? [[names[at]!, spelling]] : []))));
  return textWarnings(
    table,
    kinds,
    types.map(({ isText = false }) => isText),
  );
}
