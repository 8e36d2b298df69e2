import { extname } from "node:path";
import type { Warning } from "../../core/errors.ts";
import { withBlankMissing } from "../../core/export/blank-missing.ts";
import type { CleanReport } from "../../core/export/plan.ts";
import { cleanJob } from "../../spark/clean-job.ts";
import { targetFormat } from "../../spark/output.ts";
import { refusal } from "../../spark/sql.ts";
import type { ColumnDecider } from "../../spark/steps/step.ts";
import { printWarnings } from "../terminal.ts";
import { checkApart, folderInPlace, stageFolder } from "./folders.ts";
import { type RunOptions, onSpark, prepare } from "./prepare.ts";
import { runJob } from "./run.ts";

export interface SparkCleanOptions extends RunOptions {
  out: string;
  rejected?: string;
  overwrite?: boolean;
  blankMissing?: boolean;
}

async function clean(
  input: string,
  options: SparkCleanOptions,
): Promise<(CleanReport & { warnings: Warning[] }) | undefined> {
  const { out, rejected, overwrite = false, printSql } = options;
  const prepared = await prepare(input, options);
  const request = { ...prepared, recipe: withBlankMissing(prepared.recipe, options.blankMissing) };
  const from = options.table === undefined ? input : request.source.location;
  if (!from && overwrite)
    throw refusal("--overwrite where it is unknown which files the table reads", "Choose a new folder.");
  const folderAt = async (place: string, flag: string) => {
    const format = targetFormat(extname(place), request.source.read);
    if (from) await checkApart(from, "the input", place, flag, overwrite);
    return { format, ...(await (printSql ? folderInPlace : stageFolder)(place, overwrite)) };
  };
  if (rejected !== undefined) await checkApart(out, "--out", rejected, "--rejected");
  const target = {
    ...(await folderAt(out, "--out")),
    rejected: rejected === undefined ? undefined : await folderAt(rejected, "--rejected"),
  };
  if (printSql) {
    const decide: ColumnDecider = async (position) =>
      (await request.sample?.query("droppedThrough", { recipe: request.recipe, context: request.context, position })) ??
      [];
    const { sql, warnings } = await cleanJob(request, target, decide, true);
    printWarnings([...request.warnings, ...warnings]);
    process.stdout.write(sql);
    return undefined;
  }

  const decide: ColumnDecider = (_, own) => runJob(own, options, "Judging columns");
  const job = await cleanJob(request, target, decide, false, (own) => runJob(own, options, "Choosing column types"));
  const result = await runJob(job, options, "Cleaning");
  // Both or neither, and --out last, since that is what the next job waits for.
  await target.check();
  await target.rejected?.commit();
  await target.commit();
  return { ...result, warnings: [...request.warnings, ...result.warnings] };
}

/** Gives undefined under --print-sql. */
export const cleanOnSpark = onSpark(clean);
