import type { Warning } from "../core/errors.ts";
import { withBlankedGaps } from "../core/export/blank-missing.ts";
import { type ExportPlan, mixedMarksWarnings } from "../core/export/plan.ts";
import { FORMAT_INFO } from "../core/formats.ts";
import type { Job } from "../core/job.ts";
import { WRITERS } from "./formats.ts";
import { orderedOutput } from "./ordered-output.ts";
import { hasOwnNumbers, type OutputFormat } from "./output-format.ts";
import { type OutputTable, outputTable } from "./output-rows.ts";
import type { ByteSink } from "./source.ts";
import type { SourceTable } from "./table-file.ts";

/** A conversion gives the extra cells of long rows columns of their own. A copy leaves them in their rows. */
export const writtenColumns = (plan: ExportPlan, format: OutputFormat): number =>
  format === "same" || format === plan.table.read.format
    ? plan.columns.length + plan.added.length
    : outputTable(plan).names.length;

export async function writeTable(
  table: SourceTable,
  plan: ExportPlan,
  format: OutputFormat,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  const warnings =
    format === "same" || format === table.read.format
      ? await table.copy(plan.blankMissing ? withBlankedGaps(plan) : plan, sink, job)
      : await writeOutput(
          orderedOutput(outputTable(plan, hasOwnNumbers(format)), plan),
          format,
          plan.escapeFormulas,
          sink,
          job,
        );
  const keepsText = format === "same" ? !FORMAT_INFO[table.read.format].hasTypes : !hasOwnNumbers(format);
  return keepsText ? [...warnings, ...mixedMarksWarnings(plan)] : warnings;
}

export async function writeOutput(
  output: OutputTable,
  format: Exclude<OutputFormat, "same">,
  escapeFormulas: boolean | undefined,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  return WRITERS[format](output, sink, job, { escapeFormulas });
}
