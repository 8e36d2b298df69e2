import type { Job } from "../../core/job.ts";
import type { DeclaredColumn } from "../../core/metadata/types.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import type { SpoolMaker } from "../spool.ts";
import { recordTable } from "../spooled/tables.ts";
import type { TableFile } from "../table-file.ts";
import { firstLinesOf } from "../text/excerpt.ts";
import type { ScannableText, TextFile } from "../text/text-file.ts";
import { copyJson } from "./copy.ts";
import { spoolRecords } from "./flatten.ts";
import type { JsonFormat } from "./locate.ts";
import { type Survey, surveyRecords } from "./survey.ts";

interface Reading {
  text: ScannableText;
  survey: Survey;
  cells?: RecordRange;
}

/** JSON or JSON Lines. It is read twice, since only the last record settles which objects are flattened. */
export function jsonFile(
  file: TextFile,
  format: JsonFormat | undefined,
  makeSpool: SpoolMaker,
  { declared, chunkBytes }: { declared?: readonly DeclaredColumn[]; chunkBytes?: number } = {},
): TableFile {
  let latest: Reading | undefined;

  async function surveyed(read: ReadOverrides, job: Job): Promise<Reading> {
    const text = await file.open(read.encoding, job);
    const isKnown = latest?.text.encoding === text.encoding;
    const reading = isKnown
      ? latest!
      : { text, survey: await surveyRecords({ text, job, task: "Finding the columns", chunkBytes }, format, declared) };
    if (file.settle(text, reading.survey.census)) return surveyed(read, job);
    return (latest = reading);
  }

  return {
    columnNames: async (read, job) => (await surveyed(read, job)).survey.names,
    async open(recipe, job) {
      const reading = await surveyed(recipe.read ?? {}, job);
      const { text, survey } = reading;
      reading.cells ??= await spoolRecords(
        { text, job, task: "Reading records", chunkBytes },
        survey,
        await makeSpool(),
      );
      const table = await recordTable(reading.cells, survey.names, survey.format, recipe, job);
      return {
        ...table,
        columns: table.columns.map((column, at) => ({ ...column, path: survey.columns[at]!.path })),
        read: { ...table.read, encoding: text.encoding },
        warnings: [...text.warnings, ...survey.warnings, ...table.warnings],
        excerpt: () => firstLinesOf(text),
        copy: (plan, sink, copyJob) =>
          copyJson({ text, job: copyJob, task: "Writing", chunkBytes }, survey, plan, sink),
      };
    },
  };
}
