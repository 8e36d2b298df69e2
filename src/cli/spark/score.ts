import type { Warning } from "../../core/errors.ts";
import type { ScoreReport } from "../../core/score/report.ts";
import { printSummary } from "../../core/summary/document.ts";
import { mostPatterns, tooManyPatterns } from "../../core/summary/limits.ts";
import { formatCount } from "../../core/wording.ts";
import { Engine } from "../../engine/engine.ts";
import { aggregateJob } from "../../spark/aggregate-job.ts";
import { cellsOf } from "../../spark/cells.ts";
import { countJob } from "../../spark/count-job.ts";
import { printWarnings } from "../terminal.ts";
import { type RunOptions, onSpark, prepare } from "./prepare.ts";
import { runJob } from "./run.ts";

export interface SparkScoreOptions extends RunOptions {
  summary?: string;
  maxPatterns?: number;
  leaveOut?: string[];
}

export interface Scored {
  report: ScoreReport;
  warnings: Warning[];
  summary?: string | undefined;
}

async function score(input: string, options: SparkScoreOptions): Promise<Scored | undefined> {
  const request = await prepare(input, options);
  const { leaveOut = [], maxPatterns = mostPatterns(request.source.columns.length - leaveOut.length) } = options;
  const job = await countJob(request, {
    mostPatterns: maxPatterns,
    withPeriods: options.summary !== undefined,
    leaveOut,
  });
  const warnings = [...request.warnings, ...cellsOf(request).warnings];
  if (options.printSql) {
    printWarnings(warnings);
    process.stdout.write(job.sql);
    return undefined;
  }
  const counted = await runJob(job, options, "Counting gaps");
  if (counted) {
    const summary = printSummary(counted);
    const report = await new Engine(new Blob([summary])).query("scoreReport", {
      recipe: counted.recipe,
      context: options.context,
    });
    return { report, warnings, summary };
  }
  if (options.summary !== undefined) throw tooManyPatterns(maxPatterns, "name each with --leave-out");
  const message = `The data has more than ${formatCount(maxPatterns)} patterns of gaps, so Spark computed the scores. Quartiles and the standard deviation are within 0.00001.`;
  return {
    report: await runJob(await aggregateJob(request, leaveOut), options, "Scoring"),
    warnings: [...warnings, { code: "scored-in-spark", message }],
  };
}

/** Gives undefined under --print-sql. */
export const scoreOnSpark = onSpark(score);
