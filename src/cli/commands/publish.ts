import { countPeriods, periodFinder } from "../../core/audit/count.ts";
import { judgePeriods } from "../../core/audit/judge.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { requireRows } from "../../core/steps/step.ts";
import { openTimeline, timeWarnings } from "../../engine/analysis/timeline.ts";
import { auditSettingsOf, reportAudit } from "../audit-report.ts";
import { explained } from "../file-errors.ts";
import { digestOf, matchColumns, storeDelivery } from "../publish/delivery.ts";
import { Folder, newLedger } from "../publish/folder.ts";
import { acceptByHand, arrivedCounts, recordDelivery, recordVerdicts } from "../publish/ledger-rules.ts";
import { withLock } from "../publish/lock.ts";
import { changeWarnings, periodWarnings } from "../publish/notices.ts";
import { holdUndated, writePeriod } from "../publish/period-files.ts";
import { repeatWarnings } from "../publish/repeats.ts";
import { type DataOptions, openWorkspace, weightedScores, type Workspace } from "../workspace.ts";

interface PublishOptions extends DataOptions {
  to: string;
  asOf?: string;
  replace?: boolean;
  accept?: string[];
}

async function deliver(
  folder: Folder,
  { engine, request, description, source }: Workspace,
  options: PublishOptions,
): Promise<void> {
  const settings = auditSettingsOf(request.recipe);
  const { bound, source: scored, timeline } = await engine.run(openTimeline, { ...request, settings });
  const table = requireRows(bound.file, "Publishing");
  const names = table.columns.map(({ name }) => name);
  const { every = "day", timeZone = "UTC" } = settings;
  const calendar = `${every} in ${timeZone}`;
  const { decimal } = table.read;
  const ledger = (await folder.open()) ?? newLedger({ columns: names, decimal, calendar });
  const places = matchColumns(ledger.columns, names);
  if (ledger.calendar !== calendar) {
    throw new LacunaError(
      "bad-folder",
      `The folder's periods are by ${ledger.calendar}, and the recipe's by ${calendar}. Publish to another folder.`,
    );
  }

  const starts = Object.values(ledger.periods)
    .map(({ start }) => start)
    .toSorted((a, b) => a - b);
  const times = await timeline.times(starts.at(-1));
  const periods = timeline.periodsOf(times, options.asOf, starts.length > 0 ? [starts[0]!, starts.at(-1)!] : []);
  const counted = countPeriods(times, periods, scored);
  const delivery = await digestOf(source);
  if (!Object.hasOwn(ledger.deliveries, delivery))
    await storeDelivery(folder, delivery, { table, places, periods, periodOf: periodFinder(times, periods) });
  const before = structuredClone(ledger.periods);
  recordDelivery(ledger, delivery, counted, times.undated, options.replace ?? false);
  for (const period of options.accept ?? []) acceptByHand(ledger, period);
  const fresh = judgePeriods(arrivedCounts(ledger, counted), settings, timeline.instantOf(options.asOf));
  const judged = recordVerdicts(ledger, delivery, fresh.periods);
  await folder.save(ledger);

  // Each period is read by the markers of the whole delivery, and is escaped unless it arrived as delimited text.
  const settled = await engine.query("settledRecipe", request);
  const output = { escapeFormulas: table.read.format !== "delimited", ...settled.output };
  const warnings = [
    ...description.warnings,
    ...timeWarnings(times),
    ...fresh.warnings,
    ...changeWarnings(before, ledger.periods, judged),
    ...(await repeatWarnings(folder, before, ledger.periods)),
  ];
  if (table.rowCount === 0)
    warnings.push({
      code: "no-rows",
      message: `The delivery has no rows.${options.asOf ? "" : " Give --as-of, so that a period which never came fails."}`,
    });
  if (decimal !== ledger.decimal) {
    const message = `This delivery's decimal mark is "${decimal}", and the folder's "${ledger.decimal}". Cells are kept as they came, and steps read them by the folder's mark.`;
    warnings.push({ code: "other-decimal", message });
  }
  if (times.undated > 0) await holdUndated(folder, ledger, delivery);
  const ofPeriods = new Map<string, Warning[]>();
  for (const each of judged.filter(({ period }) => !ledger.periods[period]!.isWritten)) {
    ofPeriods.set(each.period, await writePeriod(folder, ledger, each, { ...request, recipe: { ...settled, output } }));
    ledger.periods[each.period]!.isWritten = true;
  }
  warnings.push(...periodWarnings(ofPeriods));
  await folder.save(ledger);

  const own = new Set(ledger.deliveries[delivery]!.periods);
  reportAudit(
    { undated: times.undated, learned: fresh.learned.join("; "), periods: judged, warnings },
    judged.filter(({ period }) => own.has(period)),
    settings,
    options.json,
  );
}

export async function publish(file: string, options: PublishOptions): Promise<void> {
  const workspace = await openWorkspace(file, options, true);
  auditSettingsOf(workspace.request.recipe);
  // A step that cannot run stops here, before the folder is touched.
  await weightedScores(workspace);
  const folder = new Folder(options.to);
  await explained("write", options.to, () =>
    withLock(folder.path(".lacuna", "locks"), () => deliver(folder, workspace, options)),
  );
}
