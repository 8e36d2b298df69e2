import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { startJob } from "../../engine/job.ts";
import type { ExportPart } from "../../engine/types.ts";
import { formatForName } from "../../io/output-format.ts";
import { checkDistinct, stageFile, type StagedFile } from "../output.ts";
import { report, showProgress } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedSummary } from "../workspace.ts";

interface CleanOptions extends DataOptions {
  out: string;
  rejected?: string;
}

export async function clean(file: string, options: CleanOptions): Promise<void> {
  const { out, rejected } = options;
  await checkDistinct({ "the input": file, "the recipe": options.recipe }, { "--out": out, "--rejected": rejected });
  const workspace = await openWorkspace(file, options);
  const { engine, question, description } = workspace;
  const { score, result } = await weightedSummary(workspace);

  const paths: [ExportPart, string | undefined][] = [
    ["kept", out],
    ["rejected", rejected],
  ];
  const outputs = paths.flatMap(([part, path]) =>
    path === undefined ? [] : [{ part, path, format: formatForName(path, file, description.read) }],
  );
  const warnings = [...description.warnings];
  const staged: StagedFile[] = [];
  for (const { path, ...choice } of outputs) {
    staged.push(await stageFile(path));
    warnings.push(
      ...(await engine.export(question, choice, staged.at(-1)!, startJob(undefined, showProgress))).warnings,
    );
  }
  for (const output of staged) await output.commit();

  const droppedColumns = result.droppedColumns.map((column) => description.columns[column]!.name);
  report(
    {
      rowsIn: description.rows,
      rowsOut: result.rows,
      filled: 0,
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
        `Score ${formatPercent(score.mean)} before, ${formatPercent(result.mean)} after`,
      ].join("\n"),
  );
}
