import type { Warning } from "../core/errors.ts";
import type { ExportPlan } from "../core/export/plan.ts";
import type { Job } from "../core/job.ts";
import { WRITERS } from "./formats.ts";
import type { OutputFormat } from "./output-format.ts";
import { type OutputTable, outputTable } from "./output-rows.ts";
import type { ByteSink } from "./source.ts";
import type { SourceTable } from "./table-file.ts";

export async function writeTable(
  table: SourceTable,
  plan: ExportPlan,
  format: OutputFormat,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  if (format === "same" || format === table.read.format) return table.copy(plan, sink, job);
  return writeOutput(outputTable(plan), format, plan.escapeFormulas, sink, job);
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
