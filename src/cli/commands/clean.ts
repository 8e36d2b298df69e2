import type { Warning } from "../../core/errors.ts";
import { withBlankMissing } from "../../core/export/blank-missing.ts";
import type { CleanReport } from "../../core/export/plan.ts";
import { stepName } from "../../core/fill/bind-step.ts";
import type { Step } from "../../core/steps/registry.ts";
import { filledCells, formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { type StepAccount, stepAccounts } from "../../engine/steps/account.ts";
import type { ExportPart, StepEffect } from "../../engine/types.ts";
import { formatForName, formatForNewTable } from "../../io/output-format.ts";
import { checkDistinct, type StagedFile, stageFile } from "../output.ts";
import type { SparkCleanOptions } from "../spark/clean.ts";
import { usesSpark } from "../spark/options.ts";
import { report } from "../terminal.ts";
import { openWorkspace, weightedScores } from "../workspace.ts";

interface CleanOptions extends SparkCleanOptions {
  changes?: string;
}

type Cleaned = CleanReport & { warnings: Warning[]; accounts?: StepAccount[] };

/** An automatic fill may choose otherwise on the next file, so its choice is said. */
const autoWarnings = (steps: readonly Step[], effects: readonly StepEffect[]): Warning[] =>
  steps.flatMap((step, position) => {
    const { methods } = effects[position]!;
    if (step.op !== "fill" || step.method !== "auto" || methods.length === 0) return [];
    return { code: "method-chosen", message: `${stepName({ ...step, position })} chose ${methods.join(", then ")}.` };
  });

async function cleanLocally(files: string[], options: CleanOptions): Promise<Cleaned> {
  const { out, rejected, changes } = options;
  const written = { "--out": out, "--rejected": rejected, "--changes": changes };
  await checkDistinct({ "the input": files, "the recipe": options.recipe }, written);
  const workspace = await openWorkspace(files, options, true);
  await checkDistinct(workspace.references, written);
  const { engine, request, description } = workspace;
  const { score, result, steps, warnings: stepWarnings } = await weightedScores(workspace);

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
            format:
              part === "changes"
                ? formatForNewTable(path)
                : formatForName(path, workspace.files[0]!.name, description.read),
          },
        ],
  );
  const warnings = [...description.warnings, ...stepWarnings, ...autoWarnings(request.recipe.steps ?? [], steps)];
  const recipe = withBlankMissing(request.recipe, options.blankMissing);
  const staged: StagedFile[] = [];
  for (const { path, ...choice } of outputs) {
    const output = await stageFile(path);
    staged.push(output);
    warnings.push(
      ...(await engine.query("write", { ...request, recipe, ...choice }, { write: (bytes) => output.write(bytes) }))
        .warnings,
    );
  }
  for (const output of staged) await output.commit();

  const { filled, guessed, changed } = await engine.query("changes", request);
  const droppedColumns = result.droppedColumns.map((column) => description.columns[column]!.name);
  return {
    rowsIn: description.rows,
    rowsOut: result.rows,
    filled,
    guessed,
    changed,
    scoreBefore: score.mean,
    scoreAfter: result.mean,
    droppedColumns,
    warnings,
    accounts: stepAccounts(recipe.steps ?? [], steps),
  };
}

export async function clean(files: string[], options: CleanOptions): Promise<void> {
  const cleaned: Cleaned | undefined = usesSpark(options)
    ? await (await import("../spark/clean.ts")).cleanOnSpark(files, options)
    : await cleanLocally(files, options);
  if (!cleaned) return;
  const { accounts = [], ...result } = cleaned;
  const {
    rowsIn,
    rowsOut,
    filled,
    guessed,
    changed,
    scoreBefore,
    scoreAfter,
    droppedColumns: dropped,
    warnings,
  } = result;
  report(result, warnings, options.json, () =>
    [
      ...accounts.map(({ title, outcome }) => `${title} ${outcome}`),
      `Kept ${formatCount(rowsOut)} of ${plural(rowsIn, "row")} in ${options.out}`,
      ...(options.rejected ? [`Wrote ${plural(rowsIn - rowsOut, "rejected row")} to ${options.rejected}`] : []),
      ...(dropped.length > 0 ? [`Dropped ${plural(dropped.length, "column")}: ${listed(dropped.map(quoted))}`] : []),
      ...(changed > 0 ? [`Changed ${plural(changed, "cell")}`] : []),
      ...(filled > 0 ? [`Filled ${filledCells(filled, guessed)}`] : []),
      `Score ${formatPercent(scoreBefore)} before, ${formatPercent(scoreAfter)} after`,
    ].join("\n"),
  );
}
