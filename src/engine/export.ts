import { LacunaError } from "../core/errors.ts";
import type { NumberColumns } from "../core/export/numbers.ts";
import { planExport } from "../core/export/plan.ts";
import { sumOf } from "../core/gaps/completeness.ts";
import type { Job } from "../core/job.ts";
import type { Profiles } from "../core/profile/profile.ts";
import { hasWeight, noWeight } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { isSelected, type RowSelection } from "../core/rows/selection.ts";
import { isNumberType } from "../core/values/reading.ts";
import { hasOwnNumbers, type OutputFormat } from "../io/output-format.ts";
import type { ByteSink } from "../io/source.ts";
import { writeOutput, writeTable } from "../io/write.ts";
import { changeLog } from "./change-log.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Subject } from "./subject.ts";
import type { ExportPart, ExportResult, RowFilter } from "./types.ts";

export interface ExportChoice {
  part: ExportPart;
  format: OutputFormat;
  /** Which rows are the selected ones. */
  filter?: RowFilter;
  /** Narrows the kept or rejected rows. */
  within?: RowFilter["focus"];
}

/** Undefined unless the table goes to another format, and one with numbers of its own. */
export async function numberColumnsOf(
  { table, description }: Subject,
  { part, format }: ExportChoice,
  recipe: Recipe,
  profilesOf: (columns: number[]) => Promise<Profiles>,
): Promise<NumberColumns | undefined> {
  if (part === "changes" || format === table.read.format || !hasOwnNumbers(format)) return undefined;
  const all = [...table.columns.keys()];
  if (!recipe.output?.plainNumbers)
    return { columns: new Set(all.filter((column) => isNumberType(description.columns[column]!.type))) };
  const readings = new Map(
    [...(await profilesOf(all))].flatMap(([column, { reading }]) =>
      isNumberType(reading.type) ? [[column, reading]] : [],
    ),
  );
  return { columns: new Set(readings.keys()), readings };
}

/** Kept rows are written as the steps leave them. Rejected and selected rows are written as they came, with every column. */
export async function exportRows(
  { subject: { table }, context, source, result }: Evaluation,
  rows: RowSelection,
  { part, format, numbers }: ExportChoice & { numbers: NumberColumns | undefined },
  recipe: Recipe,
  sink: ByteSink,
  job: Job,
): Promise<ExportResult> {
  if (!hasWeight(source.weighting)) throw noWeight(context);
  if (part === "changes") {
    const log = changeLog(table, result);
    const written = await writeOutput(
      log,
      format === "same" ? "csv" : format,
      recipe.output?.escapeFormulas,
      sink,
      job,
    );
    return { rows: log.rowCount, columns: log.names.length, warnings: written };
  }
  const plan = planExport(
    table,
    part === "kept" ? result : source,
    { rowCount: sumOf(rows.counts), includes: (row) => isSelected(rows, row) },
    recipe,
    numbers,
  );
  if (plan.columns.length === 0) {
    throw new LacunaError(
      "no-columns",
      "The steps drop every column, so there is nothing to write. Lower the column threshold.",
    );
  }
  const warnings = await writeTable(table, plan, format, sink, job);
  return { rows: plan.rowCount, columns: plan.columns.length + plan.added.length, warnings };
}
