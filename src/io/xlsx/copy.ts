import type { Warning } from "../../core/errors.ts";
import { changesNothing, type ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import type { Table } from "../../core/table/table.ts";
import { quoted } from "../../core/wording.ts";
import { outputTable } from "../output-rows.ts";
import { type ByteSink, type ByteSource, copyWhole } from "../source.ts";
import { writeWorkbook } from "./write.ts";

const skipsRows = ({ read, warnings }: Table): boolean =>
  read.skipRows > 0 || read.skipFooterRows > 0 || warnings.some(({ code }) => code === "empty-rows");

/** A workbook cannot be copied row by row: it leaves whole, or its table is written anew. */
export async function copyWorkbook(
  source: ByteSource,
  table: Table,
  plan: ExportPlan,
  sink: ByteSink,
  job: Job,
): Promise<Warning[]> {
  if (changesNothing(plan) && !skipsRows(table)) {
    await copyWhole(source, sink, job);
    return [];
  }
  const sheetName = table.read.sheet!;
  // Markers keep their text, as in any same-format export, without making a column of numbers text.
  const warnings = await writeWorkbook(outputTable({ ...plan, isGap: () => false }), sink, job, {
    sheetName,
    hasHeader: table.read.headerRows > 0,
    typedBy: outputTable(plan),
  });
  const message = `The table of sheet ${quoted(sheetName)} was written to a new workbook. Formatting, formulas and other sheets are not carried over.`;
  return [{ code: "workbook-rewritten", message }, ...warnings];
}
