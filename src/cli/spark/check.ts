import { basename, dirname } from "node:path";
import { UNWATCHED } from "../../core/job.ts";
import { violationsTable } from "../../engine/export/violations.ts";
import { writeOutput } from "../../io/write.ts";
import { checkJob } from "../../spark/check-job.ts";
import type { ColumnDecider } from "../../spark/steps/step.ts";
import type { CheckOptions, CheckOutcome } from "../commands/check.ts";
import { checkDistinct } from "../output.ts";
import { referencePaths } from "../references.ts";
import { printWarnings } from "../terminal.ts";
import { onSpark, prepare } from "./prepare.ts";
import { runJob } from "./run.ts";

async function check(input: string, options: CheckOptions): Promise<CheckOutcome | undefined> {
  const { violations, junit, afterSteps, printSql: isForLater = false } = options;
  const { sample, ...prepared } = await prepare(input, options);
  const { context } = prepared;
  const recipe = afterSteps ? prepared.recipe : { ...prepared.recipe, steps: [] };
  await checkDistinct(referencePaths(recipe, dirname(options.recipe ?? ".")), {
    "--violations": violations,
    "--junit": junit,
  });
  const decide: ColumnDecider = async (position, own) =>
    isForLater
      ? ((await sample?.query("droppedThrough", { recipe, context, position })) ?? [])
      : runJob(own, options, "Judging columns");
  const job = await checkJob({ ...prepared, recipe }, { decide, isForLater }, violations !== undefined);
  if (isForLater) {
    printWarnings(prepared.warnings);
    process.stdout.write(job.sql);
    return undefined;
  }
  const found = await runJob(job, options, "Checking rules");
  return {
    name: options.table ?? basename(input),
    checked: found.report,
    warnings: [...prepared.warnings, ...found.warnings],
    async list(format, sink) {
      const { lines, warnings } = found.violations!;
      const table = violationsTable(lines.length, async function* () {
        if (lines.length > 0) yield lines;
      });
      const ofWriting = await writeOutput(table, format, recipe.output?.escapeFormulas, sink, UNWATCHED);
      return { rows: lines.length, warnings: [...warnings, ...ofWriting] };
    },
  };
}

/** Gives undefined under --print-sql. */
export const checkOnSpark = onSpark(check);
