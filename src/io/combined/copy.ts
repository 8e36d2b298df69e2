import type { Warning } from "../../core/errors.ts";
import type { ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { writeDelimited } from "../delimited/write.ts";
import { orderedOutput } from "../ordered-output.ts";
import { outputTable } from "../output-rows.ts";
import type { ByteSink } from "../source.ts";
import { UTF8_BOM } from "../text/detect-encoding.ts";
import { writeOutput } from "../write.ts";

/** What the files of a table have in common. */
export interface Likeness {
  /** All are delimited text, or all declare types. */
  isOneKind: boolean;
  /** Some file is in an encoding, or has a mark, that says that it is meant for a spreadsheet. */
  needsBom: boolean;
}

/** Writes a combined table in the format of its first file. Files of one kind keep their missing values as they are. */
export async function copyCombined(
  plan: ExportPlan,
  { isOneKind, needsBom }: Likeness,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const { format, delimiter } = plan.table.read;
  const isText = format === "delimited";
  const blankMissing = plan.blankMissing ?? !(isText || isOneKind);
  const output = orderedOutput(outputTable({ ...plan, blankMissing }, !isText), plan);
  if (!isText) return writeOutput(output, format, plan.escapeFormulas, sink, job);
  if (needsBom) await sink.write(UTF8_BOM.slice());
  return writeDelimited(
    output,
    { delimiter: delimiter!, escapeFormulas: plan.escapeFormulas ?? !isOneKind },
    sink,
    job,
  );
}
