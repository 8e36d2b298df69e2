import { appendFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { NO_PERIOD } from "../../core/audit/count.ts";
import type { Period, RecordedPeriod } from "../../core/audit/types.ts";
import { addTo } from "../../core/collections.ts";
import { LacunaError } from "../../core/errors.ts";
import { columnFinder } from "../../core/names.ts";
import { scan } from "../../core/table/scan.ts";
import type { Table } from "../../core/table/table.ts";
import { listed, quoted } from "../../core/wording.ts";
import { startJob } from "../../engine/job.ts";
import { rename } from "../rename.ts";
import { showProgress } from "../terminal.ts";
import { type Folder, sync } from "./folder.ts";
import type { Arrival } from "./ledger-rules.ts";
import { entryOf, type Ledger } from "./ledger.ts";
import { fileStem, INCOMING, incomingName, partName, UNDATED_STEM } from "./names.ts";
import { csvLines, fingerprint } from "./parts.ts";
import { missingParts } from "./repair.ts";

const MOST_HELD_CHARACTERS = 2 ** 24;

/** Where each of the folder's columns stands in the delivery, and then each new one. Their order may differ. */
export function matchColumns(folderNames: readonly string[], names: readonly string[], mayAdd: boolean): number[] {
  const places = folderNames.map(columnFinder(names));
  const lacking = folderNames.filter((_, at) => places[at] === undefined || places.indexOf(places[at]) !== at);
  const added = names.filter((_, column) => !places.includes(column));
  if (lacking.length === 0 && (mayAdd || added.length === 0))
    return [...(places as number[]), ...added.map((name) => names.indexOf(name))];
  const differences = [
    lacking.length > 0 && `lacks ${listed(lacking.map(quoted))}`,
    added.length > 0 && `adds ${listed(added.map(quoted))}`,
  ];
  const advice =
    lacking.length === 0
      ? " Give --add-columns to accept that."
      : added.length > 0
        ? " If a column was renamed, give its new name as an alias in the recipe."
        : "";
  throw new LacunaError(
    "other-columns",
    `This delivery has other columns than the folder: it ${differences.filter(Boolean).join(", and ")}.${advice}`,
  );
}

interface Split {
  table: Table;
  places: readonly number[];
  periods: readonly Period[];
  periodOf(row: number): number;
}

/** Keeps a delivery's rows as they arrived, in one file for each period. The ledger does not know of them yet. */
export async function stageDelivery(
  folder: Folder,
  delivery: string,
  { table, places, periods, periodOf }: Split,
): Promise<void> {
  const staged = folder.path(".lacuna", "staging", "delivery");
  await mkdir(staged);
  const pathOf = (place: number): string =>
    join(staged, `${place === NO_PERIOD ? UNDATED_STEM : fileStem(periods[place]!.period)}.csv`);
  const waiting = new Map<number, string[][]>();
  const written = new Set<number>();
  let characters = 0;
  const flush = async (): Promise<void> => {
    for (const [place, rows] of waiting) {
      await appendFile(pathOf(place), csvLines(rows));
      written.add(place);
    }
    waiting.clear();
    characters = 0;
  };
  const job = startJob(undefined, showProgress);
  for await (const batch of scan(table, { columns: places, withExtras: true, job, task: "Staging" })) {
    const columns = [...batch.columns, ...batch.extras];
    for (let row = 0; row < batch.rowCount; row++) {
      const cells = columns.map((column) => column.cell(row) ?? "");
      while (cells.length > places.length && cells.at(-1) === "") cells.pop();
      addTo(waiting, periodOf(batch.firstRow + row), cells);
      characters += cells.reduce((sum, cell) => sum + cell.length + 8, 0);
    }
    if (characters > MOST_HELD_CHARACTERS) await flush();
  }
  await flush();
  for (const place of written) await sync(pathOf(place));
  await sync(staged, true);
  await rename(staged, folder.path(INCOMING, delivery));
  await sync(folder.path(INCOMING), true);
}

/** The parts of a staged delivery. */
export async function arrivalsOf(
  folder: Folder,
  ledger: Ledger,
  delivery: string,
  counted: readonly RecordedPeriod[],
): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  for (const { period, start, rows, records, score } of counted.filter((each) => each.records > 0)) {
    const file = await fingerprint(folder, [incomingName(delivery, period)]);
    const had = entryOf(ledger, period)?.parts ?? [];
    const names = had.map((part) => partName(part.delivery, period));
    const isSame =
      had.reduce((sum, { bytes = 0 }) => sum + bytes, 0) === file.bytes &&
      (await missingParts(folder, period, had)).length === 0 &&
      (had.length === 1 ? had[0]! : await fingerprint(folder, names)).sha256 === file.sha256;
    arrivals.push({ period, start, part: { delivery, rows, scores: rows * (score ?? 0), records, ...file }, isSame });
  }
  return arrivals;
}
