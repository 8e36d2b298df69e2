import { createHash } from "node:crypto";
import { appendFile, mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Verdict } from "../../core/audit/types.ts";
import { LacunaError } from "../../core/errors.ts";
import type { DecimalMark } from "../../core/values/number.ts";
import type { ByteSink } from "../../io/source.ts";

const FOLDER_VERSION = 1;
const LEDGER = "lacuna.json";

export interface PeriodEntry {
  start: number;
  /** The deliveries that it is made of, each with its rows here and the sum of their scores. */
  parts: { delivery: string; rows: number; scores: number }[];
  verdict?: Verdict;
  isAcceptedByHand?: boolean;
  /** Its files are as this entry says. */
  isWritten: boolean;
}

/** All that a folder knows. Replacing this one file commits a delivery; every other file can be made again. */
export interface Ledger {
  version: number;
  columns: string[];
  decimal: DecimalMark;
  /** What decides a row's period, which cannot change within a folder. */
  calendar: string;
  /** By the SHA-256 of the file. */
  deliveries: Record<string, { periods: string[]; undated: number }>;
  periods: Record<string, PeriodEntry>;
}

export const newLedger = (basis: Pick<Ledger, "columns" | "decimal" | "calendar">): Ledger => ({
  version: FOLDER_VERSION,
  ...basis,
  deliveries: {},
  periods: {},
});

export const fileStem = (period: string): string => period.replaceAll(":", "");

/** Waits until a file, or a folder's list of names, is on the disk. Windows cannot do so for a folder. */
export async function sync(path: string, isFolder = false): Promise<void> {
  if (isFolder && process.platform === "win32") return;
  const handle = await open(path, isFolder ? "r" : "r+");
  await handle.sync().finally(() => handle.close());
}

/** A publish folder, in which every file appears whole. Use it only under its lock. */
export class Folder {
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  path(...names: string[]): string {
    return join(this.root, ...names);
  }

  /** Clears away what a killed run left half done. Undefined for a new folder. */
  async open(): Promise<Ledger | undefined> {
    const text = await readFile(this.path(LEDGER), "utf8").catch((error: NodeJS.ErrnoException) =>
      error.code === "ENOENT" ? undefined : Promise.reject(error),
    );
    const ledger = text === undefined ? undefined : this.parseLedger(text);
    if (ledger && ledger.version !== FOLDER_VERSION) {
      throw new LacunaError(
        "bad-folder",
        `${this.root} has format version ${ledger.version}, and this Lacuna writes version ${FOLDER_VERSION}. Update Lacuna.`,
      );
    }
    for (const name of ["published", "held"]) {
      await mkdir(this.path(name), { recursive: true });
      if (!ledger && (await readdir(this.path(name))).length > 0) {
        throw new LacunaError(
          "bad-folder",
          `${this.path(name)} holds files, and there is no ${LEDGER} that accounts for them. Choose another folder.`,
        );
      }
    }
    await rm(this.path(".lacuna", "staging"), { recursive: true, force: true });
    for (const name of ["staging", "deliveries"]) await mkdir(this.path(".lacuna", name), { recursive: true });
    return ledger;
  }

  private parseLedger(text: string): Ledger {
    try {
      return JSON.parse(text) as Ledger;
    } catch {
      throw new LacunaError("bad-folder", `${this.path(LEDGER)} is damaged. Restore it, or publish to another folder.`);
    }
  }

  async save(ledger: Ledger): Promise<void> {
    await this.putJson(LEDGER, ledger);
  }

  putJson(name: string, value: object): Promise<string> {
    return this.put(name, (sink) => sink.write(new TextEncoder().encode(`${JSON.stringify(value, null, 2)}\n`)));
  }

  /** Returns the file's SHA-256. */
  async put(name: string, write: (sink: ByteSink) => Promise<unknown>): Promise<string> {
    const staged = this.path(".lacuna", "staging", "file");
    const hash = createHash("sha256");
    await writeFile(staged, "");
    await write({
      write(bytes) {
        hash.update(bytes);
        return appendFile(staged, bytes);
      },
    });
    await sync(staged);
    await rename(staged, this.path(name));
    await sync(dirname(this.path(name)), true);
    return hash.digest("hex");
  }

  async remove(...names: string[]): Promise<void> {
    for (const name of names) await rm(this.path(name), { force: true });
  }
}
