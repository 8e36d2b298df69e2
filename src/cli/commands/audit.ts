import { auditSettingsOf, reportAudit } from "../audit-report.ts";
import { type DataOptions, openWorkspace, weightedScores } from "../workspace.ts";

export async function audit(files: string[], options: DataOptions & { asOf?: string }): Promise<void> {
  const workspace = await openWorkspace(files, options);
  const { engine, request, description } = workspace;
  const settings = auditSettingsOf(request.recipe);
  await weightedScores(workspace);
  const result = await engine.query("audit", { ...request, settings, asOf: options.asOf });
  reportAudit(
    { ...result, warnings: [...description.warnings, ...result.warnings] },
    result.periods,
    settings,
    options.json,
  );
}
