import type { Job } from "../../core/job.ts";
import type { DeclaredColumn } from "../../core/metadata/types.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { SpoolMaker } from "../spool.ts";
import { recordTable } from "../spooled/tables.ts";
import type { TableFile } from "../table-file.ts";
import { firstLinesOf } from "../text/excerpt.ts";
import type { ScannableText, TextFile } from "../text/text-file.ts";
import { copyJson } from "./copy.ts";
import { spoolRecords } from "./flatten.ts";
import type { JsonFormat } from "./locate.ts";
import { type Survey, surveyRecords } from "./survey.ts";
import type { Pass } from "./window.ts";

interface Reading {
  text: ScannableText;
  survey: Survey;
}

interface Options extends Pick<Pass, "chunkBytes" | "withoutKernel"> {
  declared?: readonly DeclaredColumn[];
}

/** JSON or JSON Lines. Only the last record settles which objects are flattened, so it may have to be read twice. */
export function jsonFile(
  file: TextFile,
  format: JsonFormat | undefined,
  makeSpool: SpoolMaker,
  { declared, ...tuning }: Options = {},
): TableFile {
  let latest: Reading | undefined;

  async function surveyed(read: ReadOverrides, job: Job): Promise<Reading> {
    const text = await file.open(read.encoding, job);
    const isKnown = latest?.text.encoding === text.encoding;
    const reading = isKnown
      ? latest!
      : {
          text,
          survey: await surveyRecords({ text, job, task: "Reading records", ...tuning }, format, declared, makeSpool),
        };
    if (file.settle(text, reading.survey.census)) return surveyed(read, job);
    return (latest = reading);
  }

  return {
    columnNames: async (read, job) => (await surveyed(read, job)).survey.names,
    async open(recipe, job) {
      const { text, survey } = await surveyed(recipe.read ?? {}, job);
      survey.cells ??= await spoolRecords(
        { text, job, task: "Reading records again", ...tuning },
        survey,
        await makeSpool(),
      );
      const table = await recordTable(survey.cells, survey.names, survey.format, recipe, job);
      return {
        ...table,
        columns: table.columns.map((column, at) => ({ ...column, path: survey.columns[at]!.path })),
        read: { ...table.read, encoding: text.encoding },
        warnings: [...text.warnings, ...survey.warnings, ...table.warnings],
        excerpt: () => firstLinesOf(text),
        copy: (plan, sink, copyJob) => copyJson({ text, job: copyJob, task: "Writing", ...tuning }, survey, plan, sink),
      };
    },
  };
}
