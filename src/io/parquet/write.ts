import type { SchemaElement } from "hyparquet";
import type { Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { OutputTable } from "../output-rows.ts";
import { type ByteSink, fileChanged } from "../source.ts";
import { columnTypes } from "./column-types.ts";
import { FileWriter } from "./file-writer.ts";
import { spellingsEntry } from "./spellings.ts";
import { parserOf } from "./value-parse.ts";

export async function writeParquet(table: OutputTable, sink: ByteSink, job: Job): Promise<Warning[]> {
  const { names } = table;
  const types = await columnTypes(table, job);
  const elements = types.map(({ type }, at): SchemaElement => ({
    ...type,
    name: names[at]!,
    repetition_type: "OPTIONAL",
  }));
  const parsers = elements.map(parserOf);
  const file = new FileWriter(
    elements.map((element) => [element]),
    sink,
  );
  for await (const rows of table.batches(job, "Writing")) {
    for (const row of rows) {
      for (let column = 0; column < parsers.length; column++) {
        const cell = row[column];
        const value = typeof cell === "string" ? parsers[column]!(cell) : null;
        // Every value fitted its type on the first pass.
        if (value === undefined) throw fileChanged();
        file.chunks[column]!.add(value);
      }
      if (file.endRow()) await file.endGroup();
    }
  }
  await file.finish(spellingsEntry(types.flatMap(({ spelling }, at) => (spelling ? [[names[at]!, spelling]] : []))));
  return table.textWarnings?.(types.map(({ isText = false }) => isText)) ?? [];
}
