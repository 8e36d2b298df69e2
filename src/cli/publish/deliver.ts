import { acceptedPeriods } from "../../core/audit/accepted.ts";
import { countPeriods, periodFinder } from "../../core/audit/count.ts";
import { judgePeriods } from "../../core/audit/judge.ts";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { requireRows } from "../../core/steps/step.ts";
import { listed, quoted } from "../../core/wording.ts";
import { openTimeline, timeWarnings } from "../../engine/analysis/timeline.ts";
import { auditSettingsOf, reportAudit } from "../audit-report.ts";
import { FAILED_GATE } from "../terminal.ts";
import type { DataOptions, Workspace } from "../workspace.ts";
import { arrivalsOf, matchColumns, stageDelivery } from "./delivery.ts";
import type { Folder } from "./folder.ts";
import {
  answerFor,
  arrivedCounts,
  extendCalendar,
  namedPeriod,
  recordDelivery,
  recordVerdicts,
  standing,
} from "./ledger-rules.ts";
import { addColumns, allEntries, type Ledger, newLedger } from "./ledger.ts";
import { asideName, incomingName, UNDATED_STEM } from "./names.ts";
import { asideWarnings, changeWarnings, periodWarnings } from "./notices.ts";
import { admitIncoming, arrivedRows, deliveryDigest, freeParts, type PeriodRequest, putWhole } from "./parts.ts";
import { writeAsides, writePeriod } from "./period-files.ts";
import { rebuildLedger } from "./rebuild.ts";
import { repairFiles } from "./repair.ts";
import { repeatWarnings } from "./repeats.ts";
import { feedSpan } from "./strays.ts";

export interface PublishOptions extends DataOptions {
  to: string;
  asOf?: string;
  replace?: boolean;
  addColumns?: boolean;
  shrink?: string[];
  accept?: string[];
}

/** The folder's ledger, once it agrees with the disk. `fresh` is the one that this delivery would start. */
async function openLedger(
  folder: Folder,
  fresh: Ledger,
  request: PeriodRequest,
  mayAdd: boolean,
): Promise<{ ledger: Ledger; places: number[]; warnings: Warning[] }> {
  const { ledger = fresh, warnings } = await folder.open();
  const places = matchColumns(ledger.columns, fresh.columns, mayAdd);
  if (ledger.calendar !== fresh.calendar) {
    throw new LacunaError(
      "bad-folder",
      `The folder's periods are by ${ledger.calendar}, and the recipe's by ${fresh.calendar}. Publish to another folder.`,
    );
  }
  await admitIncoming(folder, ledger);
  warnings.push(...(await rebuildLedger(folder, ledger, request)), ...(await repairFiles(folder, ledger)));
  const added = places.slice(ledger.columns.length).map((place) => fresh.columns[place]!);
  if (added.length > 0) {
    addColumns(ledger, added);
    const message = `The folder now also has ${listed(added.map(quoted))}. The files of earlier periods stay as they are.`;
    warnings.push({ code: "columns-added", message });
  }
  if (fresh.decimal !== ledger.decimal) {
    const message = `This delivery's decimal mark is "${fresh.decimal}", and the folder's "${ledger.decimal}". Cells are kept as they came, and steps read them by the folder's mark.`;
    warnings.push({ code: "other-decimal", message });
  }
  return { ledger, places, warnings };
}

/** Stages a delivery, commits it with its verdicts in the ledger, and then makes the files match. */
export async function deliver(
  folder: Folder,
  { engine, engineOptions, request, description, files }: Workspace,
  { asOf, replace: replaces = false, shrink = [], accept = [], addColumns: mayAdd = false, json }: PublishOptions,
): Promise<void> {
  const settings = auditSettingsOf(request.recipe);
  const { bound, source: scored, timeline } = await engine.run(openTimeline, { ...request, settings });
  const table = requireRows(bound.file, "Publishing");
  const { every = "day", timeZone = "UTC" } = settings;
  const columns = table.columns.map(({ name }) => name);
  const basis = { columns, decimal: table.read.decimal, calendar: `${every} in ${timeZone}` };
  const blank = newLedger(basis);
  // Each period is read by the markers of the whole delivery, and is escaped unless it arrived as delimited text.
  const settled = await engine.query("settledRecipe", request);
  const isConverted = (await engine.query("lineUp", request)).files.some(({ read }) => read.format !== "delimited");
  const output = { escapeFormulas: isConverted, ...settled.output };
  const forPeriods = { ...request, recipe: { ...settled, output }, engineOptions };
  const { ledger, places, warnings } = await openLedger(folder, blank, forPeriods, mayAdd);

  const known = feedSpan(ledger, []);
  const times = await timeline.times(known.at(-1));
  const reached = timeline.periodsOf(times, asOf, known);
  const counted = countPeriods(times, reached, scored);
  const delivery = await deliveryDigest(files);
  await stageDelivery(folder, delivery, { table, places, periods: reached, periodOf: periodFinder(times, reached) });
  const arrivals = await arrivalsOf(folder, ledger, delivery, counted);
  const delivered = arrivals.map(({ period }) => period);

  const starts = new Map(reached.map(({ period, start }) => [period, start]));
  for (const [period, { start }] of allEntries(ledger)) starts.set(period, start);
  const accepted = accept.map((name) => namedPeriod([...starts.keys()], name, "The folder"));
  const shrinkable = new Set(shrink.map((name) => namedPeriod(delivered, name, "The delivery")));
  // To accept a stray is to vouch for its date.
  const inRecipe = acceptedPeriods(settings);
  const vouchedFor = [
    ...accepted,
    ...[...delivered, ...Object.keys(ledger.strays)].filter((period) => inRecipe.has(period)),
  ];
  const span = [...feedSpan(ledger, counted), ...vouchedFor.map((period) => starts.get(period)!)];
  const calendar = timeline.periodsOf({ ...times, span: null }, asOf, span);

  const before = structuredClone(ledger.periods);
  const added = extendCalendar(ledger, calendar);
  recordDelivery(ledger, delivery, arrivals, times.undated, { replaces, shrinkable });
  for (const period of accepted) ledger.periods[period]!.isAcceptedByHand = true;
  const arrived = arrivedCounts(ledger, calendar);
  const fresh = judgePeriods(arrived, settings, timeline.instantOf(asOf));
  recordVerdicts(ledger, fresh.periods, settings);
  // No other run would answer for a period that was skipped, or for one that fails only now.
  const overdue = Object.keys(before).filter(
    (period) => before[period]!.verdict?.status === "pending" && ledger.periods[period]!.verdict?.status === "fail",
  );
  answerFor(ledger, delivery, [...added, ...overdue]);

  const putAside = async (period: string, label: string): Promise<string> =>
    putWhole(folder, asideName(label, delivery), await arrivedRows(folder, ledger, [incomingName(delivery, period)]));
  // These rows are in no part, so they are written before the commit. No file may be there without a ledger.
  if (ledger === blank) await folder.save(newLedger(basis));
  if (times.undated > 0) await putAside(UNDATED_STEM, UNDATED_STEM);
  for (const period of ledger.deliveries[delivery]!.refused ?? []) await putAside(period, `refused-${period}`);
  await folder.save(ledger);
  await admitIncoming(folder, ledger);

  const ofPeriods = new Map<string, Warning[]>();
  for (const each of arrived) {
    const { isWritten, problem } = ledger.periods[each.period]!;
    if (!isWritten || problem) ofPeriods.set(each.period, await writePeriod(folder, ledger, each, forPeriods));
  }
  warnings.push(...(await writeAsides(folder, ledger)));
  const stopped = [...ofPeriods.keys()].filter(
    (period) => ledger.periods[period]!.problem?.reason === "step" && !before[period]?.problem,
  );
  answerFor(ledger, delivery, stopped);
  await folder.save(ledger);
  await freeParts(folder, ledger);

  const judged = arrived.map((each) => ({ ...each, ...standing(ledger.periods[each.period]!)! }));
  const asides = asideWarnings(ledger, delivery, arrivals);
  warnings.push(
    ...description.warnings,
    ...timeWarnings(times),
    ...fresh.warnings,
    ...asides,
    ...changeWarnings(before, ledger.periods, judged),
    ...(await repeatWarnings(folder, before, ledger.periods)),
    ...periodWarnings(ofPeriods),
  );
  if (table.rowCount === 0)
    warnings.push({
      code: "no-rows",
      message: `The delivery has no rows.${asOf ? "" : " Give --as-of, so that a period which never came fails."}`,
    });
  const own = new Set([...delivered, ...ledger.deliveries[delivery]!.periods]);
  reportAudit(
    { undated: times.undated, learned: fresh.learned.join("; "), periods: judged, warnings },
    judged.filter(({ period }) => own.has(period)),
    settings,
    json,
  );
  if (asides.length > 0) process.exitCode = FAILED_GATE;
}
