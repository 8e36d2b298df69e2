import type { Warning } from "../../core/errors.ts";
import type { CleanReport } from "../../core/export/plan.ts";
import { stepName } from "../../core/fill/bind-step.ts";
import type { Step } from "../../core/recipe/schema.ts";
import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { startJob } from "../../engine/job.ts";
import type { ExportPart, StepEffect } from "../../engine/types.ts";
import { formatForName, formatForNewTable } from "../../io/output-format.ts";
import { checkDistinct, type StagedFile, stageFile } from "../output.ts";
import type { SparkCleanOptions } from "../spark/clean.ts";
import { usesSpark } from "../spark/options.ts";
import { report, showProgress } from "../terminal.ts";
import { openWorkspace, weightedSummary } from "../workspace.ts";

interface CleanOptions extends SparkCleanOptions {
  rejected?: string;
  changes?: string;
}

/** An automatic fill may choose otherwise on the next file, so its choice is said. */
const autoWarnings = (steps: readonly Step[], effects: readonly StepEffect[]): Warning[] =>
  steps.flatMap((step, position) => {
    const { methods } = effects[position]!;
    if (step.op !== "fill" || step.method !== "auto" || methods.length === 0) return [];
    return { code: "method-chosen", message: `${stepName({ ...step, position })} chose ${methods.join(", then ")}.` };
  });

async function cleanLocally(file: string, options: CleanOptions): Promise<CleanReport & { warnings: Warning[] }> {
  const { out, rejected, changes } = options;
  await checkDistinct(
    { "the input": file, "the recipe": options.recipe },
    { "--out": out, "--rejected": rejected, "--changes": changes },
  );
  const workspace = await openWorkspace(file, options, true);
  const { engine, question, description } = workspace;
  const { score, result, steps, warnings: stepWarnings } = await weightedSummary(workspace);

  const paths: [ExportPart, string | undefined][] = [
    ["kept", out],
    ["rejected", rejected],
    ["changes", changes],
  ];
  const outputs = paths.flatMap(([part, path]) =>
    path === undefined
      ? []
      : [
          {
            part,
            path,
            format: part === "changes" ? formatForNewTable(path) : formatForName(path, file, description.read),
          },
        ],
  );
  const warnings = [...description.warnings, ...stepWarnings, ...autoWarnings(question.recipe.steps ?? [], steps)];
  const staged: StagedFile[] = [];
  for (const { path, ...choice } of outputs) {
    staged.push(await stageFile(path));
    warnings.push(
      ...(await engine.export(question, choice, staged.at(-1)!, startJob(undefined, showProgress))).warnings,
    );
  }
  for (const output of staged) await output.commit();

  const filled = (await engine.details(question)).filledCells;
  const droppedColumns = result.droppedColumns.map((column) => description.columns[column]!.name);
  return {
    rowsIn: description.rows,
    rowsOut: result.rows,
    filled,
    scoreBefore: score.mean,
    scoreAfter: result.mean,
    droppedColumns,
    warnings,
  };
}

export async function clean(file: string, options: CleanOptions): Promise<void> {
  const result = usesSpark(options)
    ? await (await import("../spark/clean.ts")).cleanOnSpark(file, options)
    : await cleanLocally(file, options);
  if (!result) return;
  const { rowsIn, rowsOut, filled, scoreBefore, scoreAfter, droppedColumns: dropped, warnings } = result;
  report(result, warnings, options.json, () =>
    [
      `Kept ${formatCount(rowsOut)} of ${plural(rowsIn, "row")} in ${options.out}`,
      ...(options.rejected ? [`Wrote ${plural(rowsIn - rowsOut, "rejected row")} to ${options.rejected}`] : []),
      ...(dropped.length > 0 ? [`Dropped ${plural(dropped.length, "column")}: ${listed(dropped.map(quoted))}`] : []),
      ...(filled > 0 ? [`Filled ${plural(filled, "cell")}`] : []),
      `Score ${formatPercent(scoreBefore)} before, ${formatPercent(scoreAfter)} after`,
    ].join("\n"),
  );
}
