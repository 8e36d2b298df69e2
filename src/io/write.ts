import type { ExportPlan } from "../core/export/plan.ts";
import type { Job } from "../core/job.ts";
import type { Warning } from "../core/problems.ts";
import { writeDelimited } from "./delimited/write.ts";
import type { OutputFormat } from "./output-format.ts";
import { outputTable } from "./output-rows.ts";
import type { ByteSink } from "./source.ts";
import type { SourceTable } from "./table-file.ts";

export function writeTable(
  table: SourceTable,
  plan: ExportPlan,
  format: OutputFormat,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  if (format === "same") return table.copy(plan, sink, job);
  const options = { delimiter: format === "tsv" ? "\t" : ",", escapeFormulas: plan.escapeFormulas };
  return writeDelimited(outputTable(table, plan), options, sink, job);
}
