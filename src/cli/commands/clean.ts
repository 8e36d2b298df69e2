import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { startJob } from "../../engine/job.ts";
import type { ExportPart } from "../../engine/types.ts";
import { formatForName, formatForNewTable } from "../../io/output-format.ts";
import { checkDistinct, stageFile, type StagedFile } from "../output.ts";
import { report, showProgress } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedSummary } from "../workspace.ts";

interface CleanOptions extends DataOptions {
  out: string;
  rejected?: string;
  changes?: string;
}

export async function clean(file: string, options: CleanOptions): Promise<void> {
  const { out, rejected, changes } = options;
  await checkDistinct(
    { "the input": file, "the recipe": options.recipe },
    { "--out": out, "--rejected": rejected, "--changes": changes },
  );
  const workspace = await openWorkspace(file, options, true);
  const { engine, question, description } = workspace;
  const { score, result, warnings: stepWarnings } = await weightedSummary(workspace);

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
  const warnings = [...description.warnings, ...stepWarnings];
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
  report(
    {
      rowsIn: description.rows,
      rowsOut: result.rows,
      filled,
      scoreBefore: score.mean,
      scoreAfter: result.mean,
      droppedColumns,
    },
    warnings,
    options.json,
    () =>
      [
        `Kept ${formatCount(result.rows)} of ${plural(description.rows, "row")} in ${out}`,
        ...(rejected ? [`Wrote ${plural(description.rows - result.rows, "rejected row")} to ${rejected}`] : []),
        ...(droppedColumns.length > 0
          ? [`Dropped ${plural(droppedColumns.length, "column")}: ${listed(droppedColumns.map(quoted))}`]
          : []),
        ...(filled > 0 ? [`Filled ${plural(filled, "cell")}`] : []),
        `Score ${formatPercent(score.mean)} before, ${formatPercent(result.mean)} after`,
      ].join("\n"),
  );
}
