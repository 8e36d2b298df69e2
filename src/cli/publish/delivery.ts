import { createHash } from "node:crypto";
import { appendFile, mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { NO_PERIOD } from "../../core/audit/count.ts";
import type { Period } from "../../core/audit/types.ts";
import { LacunaError } from "../../core/errors.ts";
import { columnFinder } from "../../core/names.ts";
import { scan } from "../../core/table/scan.ts";
import type { Table } from "../../core/table/table.ts";
import { listed, quoted } from "../../core/wording.ts";
import { startJob } from "../../engine/job.ts";
import { type ByteSource, chunksOf } from "../../io/source.ts";
import { showProgress } from "../terminal.ts";
import { fileStem, type Folder, sync } from "./folder.ts";

export const UNDATED_STEM = "undated";
const MOST_HELD_CHARACTERS = 2 ** 24;

export const csvLines = (rows: readonly (readonly string[])[]): string =>
  `${Papa.unparse(rows as string[][], { newline: "\n", quotes: rows[0]!.length === 1 })}\n`;

export const partPath = (folder: Folder, delivery: string, stem: string): string =>
  folder.path(".lacuna", "deliveries", delivery, `${stem}.csv`);

export async function digestOf(source: ByteSource): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(source)) hash.update(chunk);
  return hash.digest("hex");
}

/** Where each of the folder's columns stands in the delivery. Their order may differ, and nothing else. */
export function matchColumns(folderNames: readonly string[], names: readonly string[]): number[] {
  const places = folderNames.map(columnFinder(names));
  const lacking = folderNames.filter((_, at) => places[at] === undefined || places.indexOf(places[at]) !== at);
  const added = names.filter((_, column) => !places.includes(column));
  if (lacking.length + added.length === 0) return places as number[];
  const differences = [
    lacking.length > 0 && `lacks ${listed(lacking.map(quoted))}`,
    added.length > 0 && `adds ${listed(added.map(quoted))}`,
  ];
  throw new LacunaError(
    "other-columns",
    `This delivery has other columns than the folder: it ${differences.filter(Boolean).join(", and ")}.`,
  );
}

interface Split {
  table: Table;
  places: readonly number[];
  periods: readonly Period[];
  periodOf(row: number): number;
}

/** Keeps a delivery's rows as they arrived, in one file for each period. The ledger does not know of them yet. */
export async function storeDelivery(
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
    for (const [place, rows] of waiting) await appendFile(pathOf(place), csvLines(rows)).then(() => written.add(place));
    waiting.clear();
    characters = 0;
  };
  const job = startJob(undefined, showProgress);
  for await (const batch of scan(table, { columns: places, withExtras: true, job, task: "Staging" })) {
    const columns = [...batch.columns, ...batch.extras];
    for (let row = 0; row < batch.rowCount; row++) {
      const cells = columns.map((column) => column.cell(row) ?? "");
      while (cells.length > places.length && cells.at(-1) === "") cells.pop();
      const place = periodOf(batch.firstRow + row);
      if (!waiting.has(place)) waiting.set(place, []);
      waiting.get(place)!.push(cells);
      characters += cells.reduce((sum, cell) => sum + cell.length + 8, 0);
    }
    if (characters > MOST_HELD_CHARACTERS) await flush();
  }
  await flush();
  for (const place of written) await sync(pathOf(place));
  await sync(staged, true);
  const kept = folder.path(".lacuna", "deliveries", delivery);
  await rm(kept, { recursive: true, force: true });
  await rename(staged, kept);
  await sync(folder.path(".lacuna", "deliveries"), true);
}
