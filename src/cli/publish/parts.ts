import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { basename } from "node:path";
import Papa from "papaparse";
import { sumBy } from "../../core/collections.ts";
import { partitionsOf } from "../../core/combine/paths.ts";
import type { EngineOptions } from "../../engine/context.ts";
import { Engine, type NamedFile } from "../../engine/engine.ts";
import { startJob } from "../../engine/job.ts";
import type { Request } from "../../engine/types.ts";
import { PLAIN_CSV } from "../../io/delimited/dialect.ts";
import { readRecords } from "../../io/delimited/read-records.ts";
import { type Bytes, type ByteSource, chunksOf, copyWhole, rangeReader } from "../../io/source.ts";
import { UTF8 } from "../../io/text/codec.ts";
import { HeldFiles } from "../held-files.ts";
import { fileSpool } from "../input.ts";
import { rename } from "../rename.ts";
import { type Folder, sync } from "./folder.ts";
import { allEntries, entryOf, type Ledger } from "./ledger.ts";
import { DELIVERIES, INCOMING, incomingName, partName, periodOfStem, UNDATED_STEM } from "./names.ts";

const STORED = {
  ...PLAIN_CSV,
  format: "delimited",
  encoding: "utf-8",
  skipRows: 0,
  headerRows: 1,
  skipFooterRows: 0,
  keepEmptyRows: true,
} as const;

/** A request, with what an engine needs to run its rules. */
export interface PeriodRequest extends Request {
  engineOptions: EngineOptions;
}

/** An engine over stored rows, and the same request for them. */
export const openStored = (
  rows: Blob | ByteSource,
  { engineOptions, ...request }: PeriodRequest,
  { decimal }: Pick<Ledger, "decimal">,
): { engine: Engine; request: Request } => ({
  engine: new Engine(rows, engineOptions),
  request: { ...request, recipe: { ...request.recipe, read: { ...STORED, decimal } } },
});

export const csvLines = (rows: readonly (readonly string[])[]): string =>
  `${Papa.unparse(rows as string[][], { newline: "\n", quotes: rows[0]!.length === 1 })}\n`;

export const headerOf = (columns: readonly string[]): Bytes => new TextEncoder().encode(csvLines([columns]));

export async function digestOf(source: ByteSource): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(source)) hash.update(chunk);
  return hash.digest("hex");
}

/** Names a delivery by its content. The order and the names of its files do not matter, but their partitions do. */
export async function deliveryDigest(files: readonly NamedFile<ByteSource>[]): Promise<string> {
  const digests: string[] = [];
  for (const { name, source } of files) digests.push([await digestOf(source), ...partitionsOf(name)].join());
  const isPlain = digests.length === 1 && !digests[0]!.includes(",");
  return isPlain ? digests[0]! : createHash("sha256").update(digests.toSorted().join("\n")).digest("hex");
}

export type Piece = Pick<ByteSource, "size" | "read">;

/** It opens the file for each read, since a period may have more parts than a process may have open files. */
export async function filePiece(path: string, offset = 0, size?: number): Promise<Piece> {
  return {
    size: size ?? (await stat(path)).size,
    async read(start, end) {
      const files = new HeldFiles();
      return (await files.open(path)).read(offset + start, offset + end).finally(() => files.close());
    },
  };
}

export function joined(pieces: readonly Piece[]): ByteSource {
  const size = sumBy(pieces, (piece) => piece.size);
  const source: ByteSource = {
    size,
    async read(start, end) {
      const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
      let at = 0;
      for (const piece of pieces) {
        const [from, to] = [Math.max(start, at), Math.min(end, at + piece.size)];
        if (from < to) bytes.set(await piece.read(from - at, to - at), from - start);
        at += piece.size;
      }
      return bytes;
    },
    reader: (start) => rangeReader(source, start),
  };
  return source;
}

const filesSource = async (folder: Folder, names: readonly string[]): Promise<ByteSource> =>
  joined(await Promise.all(names.map((name) => filePiece(folder.path(name)))));

/** Gives rows that came with `width` columns an empty cell for each later one, before any extra cells of theirs. */
async function widened(piece: Piece, width: number, wanted: number): Promise<Piece> {
  const spool = await fileSpool();
  const added = Array.from({ length: wanted - width }, () => "");
  const from = { offset: 0, line: 1 };
  const range = { source: joined([piece]), codec: UTF8, dialect: PLAIN_CSV, from, end: piece.size };
  for await (const records of readRecords(range)) {
    const rows = Array.from({ length: records.rowCount }, (_, row) => records.cells(row).toSpliced(width, 0, ...added));
    await spool.write(new TextEncoder().encode(csvLines(rows)));
  }
  return spool.finish();
}

/** The parts of these names, under the folder's header. */
export async function arrivedRows(folder: Folder, ledger: Ledger, names: readonly string[]): Promise<ByteSource> {
  const header = headerOf(ledger.columns);
  const pieces: Piece[] = [{ size: header.length, read: async (start, end) => header.slice(start, end) }];
  for (const name of names) {
    const period = periodOfStem(basename(name, ".csv"));
    const { width } = entryOf(ledger, period)?.parts.find(({ delivery }) => partName(delivery, period) === name) ?? {};
    const piece = await filePiece(folder.path(name));
    pieces.push(width === undefined ? piece : await widened(piece, width, ledger.columns.length));
  }
  return joined(pieces);
}

export const putWhole = (folder: Folder, name: string, rows: ByteSource): Promise<string> =>
  folder.put(name, (sink) => copyWhole(rows, sink, startJob()));

export async function fingerprint(
  folder: Folder,
  names: readonly string[],
): Promise<{ bytes: number; sha256: string }> {
  const source = await filesSource(folder, names);
  return { bytes: source.size, sha256: await digestOf(source) };
}

/** The periods of which a delivery has a part under `root`, by delivery. */
export async function listParts(folder: Folder, root = DELIVERIES): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (const delivery of (await readdir(folder.path(root))).filter((name) => /^[\da-f]{64}$/.test(name))) {
    const stems = (await readdir(folder.path(root, delivery))).flatMap((name) => /^(\d.*)\.csv$/.exec(name)?.[1] ?? []);
    found.set(delivery, stems.map(periodOfStem));
  }
  return found;
}

/** Moves in the waiting parts that the ledger names, and discards the others. A new delivery moves in all at once. */
export async function admitIncoming(folder: Folder, ledger: Ledger): Promise<void> {
  for (const [delivery, periods] of await listParts(folder, INCOMING)) {
    const [from, to] = [`${INCOMING}/${delivery}`, `${DELIVERIES}/${delivery}`];
    if (Object.hasOwn(ledger.deliveries, delivery)) {
      const isStored = (await folder.stat(to)) !== undefined;
      await folder.remove(incomingName(delivery, UNDATED_STEM));
      for (const period of periods) {
        const [waiting, kept] = [incomingName(delivery, period), partName(delivery, period)];
        const part = entryOf(ledger, period)?.parts.find((each) => each.delivery === delivery);
        // The same file splits otherwise under other read settings.
        const isWanted = part && part.bytes === (await folder.stat(waiting))!.size;
        if (!isWanted) await folder.remove(waiting);
        else if (isStored) await rename(folder.path(waiting), folder.path(kept));
      }
      if (!isStored) await rename(folder.path(from), folder.path(to));
      await sync(folder.path(isStored ? to : DELIVERIES), true);
    }
    await rm(folder.path(from), { recursive: true, force: true });
  }
}

/** Removes the parts that were replaced. A delivery's folder stays, as the record that it came. */
export async function freeParts(folder: Folder, ledger: Ledger): Promise<void> {
  const used = new Set(
    allEntries(ledger).flatMap(([period, { parts }]) => parts.map(({ delivery }) => partName(delivery, period))),
  );
  for (const [delivery, periods] of await listParts(folder)) {
    for (const period of periods) {
      const entry = entryOf(ledger, period);
      const isSettled = entry?.isWritten && entry.problem?.reason !== "missingPart";
      if (isSettled && !used.has(partName(delivery, period))) await folder.remove(partName(delivery, period));
    }
  }
}
