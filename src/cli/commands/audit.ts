import { auditSettingsOf, reportAudit } from "../audit-report.ts";
import { type DataOptions, openWorkspace, weightedSummary } from "../workspace.ts";

export async function audit(file: string, options: DataOptions & { asOf?: string }): Promise<void> {
  const workspace = await openWorkspace(file, options);
  const { engine, question, description } = workspace;
  const settings = auditSettingsOf(question.recipe);
  await weightedSummary(workspace);
  const result = await engine.audit(question, settings, options.asOf);
  reportAudit(
    { ...result, warnings: [...description.warnings, ...result.warnings] },
    result.periods,
    settings,
    options.json,
  );
}
