import type { Job } from "../../core/job.ts";
import type { SpoolMaker } from "../spool.ts";
import { cellReader } from "./cells.ts";
import { openCursors } from "./cursor.ts";
import { FileWriter } from "./file-writer.ts";
import { checkTextSize, type Footer, readFooter } from "./footer.ts";
import type { SchemaNode } from "./schema.ts";

const STEP_CHARACTERS = 2 ** 18;
/** Small row groups keep a single row quick to read. */
const GROUP_CHARACTERS = 2 ** 21;
const JSON_TEXT = { type: "BYTE_ARRAY", repetition_type: "OPTIONAL", converted_type: "JSON" } as const;

/**
 * A list's row is only found by decoding all rows before it, and its text is slow to make. So lists and maps are spelled
 * once, into a temporary Parquet file with a column of JSON for each of these nodes.
 */
export async function spoolNested(
  footer: Footer,
  nodes: SchemaNode[],
  makeSpool: SpoolMaker,
  job: Job,
): Promise<Footer> {
  const spool = await makeSpool();
  const file = new FileWriter(
    nodes.map((_, at) => [{ name: String(at), ...JSON_TEXT }]),
    spool,
  );
  let [characters, pausedAt, groupedAt] = [0, 0, 0];
  for (const group of footer.groups) {
    const cursors = await openCursors(
      footer,
      group,
      nodes.flatMap(({ leaves }) => leaves),
    );
    const readers = nodes.map((node) => cellReader(node, cursors, undefined));
    for (let row = group.firstRow; row < group.firstRow + group.rowCount; row++) {
      for (let at = 0; at < readers.length; at++) {
        const text = readers[at]!();
        file.chunks[at]!.add(text);
        characters += 2 + (text?.length ?? 0);
      }
      if (file.endRow() || characters - groupedAt > GROUP_CHARACTERS) {
        await file.endGroup();
        groupedAt = characters;
      }
      if (characters - pausedAt < STEP_CHARACTERS) continue;
      pausedAt = characters;
      checkTextSize(footer, characters);
      await job.checkpoint({ task: "Reading lists", done: row / footer.rowCount, rows: row });
    }
  }
  await file.finish([]);
  return readFooter(await spool.finish());
}
