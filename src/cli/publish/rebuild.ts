import { readdir } from "node:fs/promises";
import { readAsOf, Zone } from "../../core/audit/calendar.ts";
import { countPeriods } from "../../core/audit/count.ts";
import type { Verdict } from "../../core/audit/types.ts";
import { addTo } from "../../core/collections.ts";
import type { Warning } from "../../core/errors.ts";
import { listed } from "../../core/wording.ts";
import { openTimeline } from "../../engine/analysis/timeline.ts";
import type { Folder } from "./folder.ts";
import { UNKNOWN_DELIVERY } from "./ledger-rules.ts";
import { entryOf, type Ledger, type Part, rowsOf } from "./ledger.ts";
import { asideName, filesOf, partName, periodOfStem } from "./names.ts";
import { arrivedRows, fingerprint, listParts, openStored, type PeriodRequest, putWhole } from "./parts.ts";

/** What a period's own files say of it. */
interface Written {
  rows: number;
  verdict: Verdict;
  time: number;
}

async function readWritten(folder: Folder, period: string): Promise<Written | undefined> {
  const { signal, reasons } = filesOf(period);
  const ready = (await folder.readJson(signal)) as { arrivedRows: number; note?: string } | undefined;
  if (ready) {
    const accepted = ready.note === undefined ? {} : { accepted: ready.note };
    const verdict: Verdict = { expected: null, low: null, high: null, status: "pass", reasons: [], ...accepted };
    return { rows: ready.arrivedRows, verdict, time: (await folder.stat(signal))!.mtimeMs };
  }
  const held = (await folder.readJson(reasons)) as (Verdict & { rows: number }) | undefined;
  if (!held?.reasons) return undefined;
  const { rows, expected, low, high, status } = held;
  return {
    rows,
    verdict: { expected, low, high, status, reasons: held.reasons },
    time: (await folder.stat(reasons))!.mtimeMs,
  };
}

async function countPart(
  folder: Folder,
  ledger: Ledger,
  given: PeriodRequest,
  name: string,
): Promise<Omit<Part, "delivery">> {
  const arrived = await arrivedRows(folder, ledger, [name]);
  const { engine, request } = openStored(arrived, { ...given, recipe: { ...given.recipe, steps: [] } }, ledger);
  const settings = request.recipe.audit!;
  const { rows: records, mean } = (await engine.query("scores", request)).result;
  const part = { rows: records, scores: records * (mean ?? 0), records, ...(await fingerprint(folder, [name])) };
  if (settings.countColumn === undefined) return part;
  // One period's dates cannot show their order, and only the total matters here.
  const { source, timeline } = await engine.run(openTimeline, { ...request, settings });
  const counts = (await timeline.counts())!;
  const times = { slots: new Int32Array(records), counts, span: null, undated: 0, strays: 0, isWallClock: true };
  const { rows, score } = countPeriods(times, [{ period: "", start: 0, end: Infinity }], source)[0]!;
  return { ...part, rows, scores: rows * (score ?? 0) };
}

/**
 * Brings a ledger up to what is on the disk: deliveries that it does not know, and periods written since it was saved.
 * A period's signal or reasons tell its verdict, and by their count of rows whether a delivery added or replaced.
 */
export async function rebuildLedger(folder: Folder, ledger: Ledger, request: PeriodRequest): Promise<Warning[]> {
  const stored = await listParts(folder);
  const holders = new Map<string, string[]>();
  for (const name of [...(await readdir(folder.path("published"))), ...(await readdir(folder.path("held")))]) {
    const stem = /^(\d{4}-.*)\.(ready|reasons)\.json$/.exec(name)?.[1];
    if (stem) holders.set(periodOfStem(stem), []);
  }
  for (const [delivery, periods] of stored) {
    for (const period of periods) addTo(holders, period, delivery);
  }

  const zone = new Zone(request.recipe.audit!.timeZone);
  const rebuilt: string[] = [];
  for (const [period, deliveries] of [...holders].toSorted(([a], [b]) => a.localeCompare(b))) {
    const entry = entryOf(ledger, period);
    const noted = entry?.parts ?? [];
    const present = noted.filter(({ delivery }) => deliveries.includes(delivery));
    const unknown = deliveries.filter((delivery) => {
      const known = ledger.deliveries[delivery];
      const isNoted = noted.some((part) => part.delivery === delivery);
      return !isNoted && (!entry || !known || known.refused?.includes(period) || present.length < noted.length);
    });
    // The files of a run that was cut short are behind the ledger, and not ahead of it.
    if (entry && unknown.length === 0 && (!entry.isWritten || entry.problem?.reason === "missingPart")) continue;
    const written = await readWritten(folder, period);
    const isReleased = written?.verdict.status === "pass" && entry?.verdict?.status !== "pass";
    if (entry && unknown.length === 0 && !isReleased && (!written || written.rows === rowsOf(noted))) continue;

    const found: { part: Part; time: number }[] = [];
    for (const delivery of unknown) {
      const name = partName(delivery, period);
      const time = (await folder.stat(name))!.mtimeMs;
      found.push({ part: { delivery, ...(await countPart(folder, ledger, request, name)) }, time });
    }
    found.sort((a, b) => a.time - b.time);
    const added = found.map(({ part }) => part);
    const [all, onDisk] = [noted.concat(added), present.concat(added)];
    // Release 0.1.0 kept the parts that it replaced, so the period may be only the last few.
    const choices = [all, ...onDisk.map((_, at) => onDisk.slice(at))];
    const isAfterParts = written !== undefined && written.time >= (found.at(-1)?.time ?? 0);
    // Files that fit the ledger and are older than a part say nothing of it: its run was killed.
    if (!isAfterParts && present.length === noted.length && written?.rows === rowsOf(noted)) choices.length = 1;
    const matching = written && choices.find((parts) => Math.abs(rowsOf(parts) - written.rows) < 1e-6);
    const parts = matching ?? all;
    if (written && !matching && written.rows > rowsOf(all))
      parts.push({ delivery: UNKNOWN_DELIVERY, rows: written.rows - rowsOf(all), scores: written.rows - rowsOf(all) });
    else if (entry && !matching && added.length === 0) continue;
    // That they were replaced is an inference, so their rows stay where the user can see them.
    for (const { delivery } of onDisk.filter((part) => !parts.includes(part))) {
      const rows = await arrivedRows(folder, ledger, [partName(delivery, period)]);
      await putWhole(folder, asideName(`replaced-${period}`, delivery), rows);
    }

    const start = entry?.start ?? readAsOf(period.length === 7 ? `${period}-01` : period, zone);
    const verdict = matching && written.verdict;
    const isWritten = verdict?.status === "pass" && isAfterParts;
    delete ledger.strays[period];
    const home = written || ledger.periods[period] ? ledger.periods : ledger.strays;
    home[period] = { start, parts, ...(verdict && { verdict }), isWritten };
    rebuilt.push(period);
    for (const { delivery } of added) {
      const known = ledger.deliveries[delivery];
      if (known?.refused) known.refused = known.refused.filter((each) => each !== period);
    }
  }
  for (const delivery of stored.keys()) ledger.deliveries[delivery] ??= { periods: [], undated: 0 };
  const message = `The ledger was behind the folder. It was rebuilt from the stored deliveries for ${listed(rebuilt, rebuilt.length, 3)}.`;
  return rebuilt.length > 0 ? [{ code: "ledger-rebuilt", message, count: rebuilt.length }] : [];
}
