import { LacunaError } from "../../core/errors.ts";
import { auditSettingsOf } from "../audit-report.ts";
import { explained } from "../file-errors.ts";
import { deliver, type PublishOptions } from "../publish/deliver.ts";
import { Folder } from "../publish/folder.ts";
import { withLock } from "../publish/lock.ts";
import { headerOf, openStored } from "../publish/parts.ts";
import { isStepFailure } from "../publish/period-files.ts";
import { openWorkspace, weightedScores, type Workspace } from "../workspace.ts";

/** A step that cannot run even without rows is the recipe's fault. One that fails on some rows holds their period. */
async function checkSteps(workspace: Workspace): Promise<void> {
  try {
    await weightedScores(workspace);
  } catch (error) {
    if (!isStepFailure(error)) throw error;
    const { request, engineOptions, description } = workspace;
    const header = new Blob([headerOf(description.columns.map(({ name }) => name))]);
    await weightedScores({ ...workspace, ...openStored(header, { ...request, engineOptions }, { decimal: "." }) });
  }
}

export async function publish(files: string[], options: PublishOptions): Promise<void> {
  if (options.shrink && !options.replace) throw new LacunaError("bad-usage", "--shrink needs --replace.");
  const workspace = await openWorkspace(files, options, true);
  auditSettingsOf(workspace.request.recipe);
  await checkSteps(workspace);
  const folder = new Folder(options.to);
  await explained("write", options.to, () =>
    withLock(folder.path(".lacuna", "locks"), () => deliver(folder, workspace, options)),
  );
}
