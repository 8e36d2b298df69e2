import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { appendFile, mkdir, open, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LacunaError, type Warning } from "../../core/errors.ts";
import type { ByteSink } from "../../io/source.ts";
import { rename } from "../rename.ts";
import { asLedger, FOLDER_VERSION, type Ledger } from "./ledger.ts";
import { DELIVERIES, INCOMING } from "./names.ts";

const LEDGER = "lacuna.json";
/** Saved first and kept with the deliveries, so it is never behind a `lacuna.json` that was restored. */
const LEDGER_COPY = ".lacuna/ledger.json";

const unlessAbsent = (error: NodeJS.ErrnoException): Promise<undefined> =>
  error.code === "ENOENT" ? Promise.resolve(undefined) : Promise.reject(error);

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

  stat(name: string): Promise<Stats | undefined> {
    return stat(this.path(name)).catch(unlessAbsent);
  }

  /** Undefined for a file that is not there, and null for one that is no JSON. */
  async readJson(name: string): Promise<unknown> {
    const text = await readFile(this.path(name), "utf8").catch(unlessAbsent);
    try {
      return text === undefined ? undefined : JSON.parse(text);
    } catch {
      return null;
    }
  }

  /** Clears away what a killed run left half done. A new folder has no ledger. */
  async open(): Promise<{ ledger: Ledger | undefined; warnings: Warning[] }> {
    const given = await this.readLedger();
    let hasFiles = false;
    for (const name of ["published", "held"]) {
      await mkdir(this.path(name), { recursive: true });
      hasFiles ||= (await readdir(this.path(name))).length > 0;
    }
    const ledger = given || hasFiles ? (asLedger(await this.readJson(LEDGER_COPY)) ?? given) : undefined;
    if (!ledger && hasFiles) {
      throw new LacunaError(
        "bad-folder",
        `${this.root} holds files, and there is no ${LEDGER} that accounts for them. Restore a copy of any age, or choose another folder.`,
      );
    }
    // A folder that was emptied but for its hidden part starts afresh.
    if (!ledger && (await readdir(this.path(DELIVERIES)).catch(unlessAbsent))?.length)
      await rename(this.path(DELIVERIES), this.path(`${DELIVERIES}-until-${Date.now()}`));
    await rm(this.path(".lacuna/staging"), { recursive: true, force: true });
    for (const name of [".lacuna/staging", INCOMING, DELIVERIES]) await mkdir(this.path(name), { recursive: true });
    const isBehind = Object.keys(ledger?.deliveries ?? {}).some((delivery) => !given?.deliveries[delivery]);
    const message = `${LEDGER} was ${given ? "behind the stored deliveries" : "missing"}, and was rebuilt.`;
    return { ledger, warnings: isBehind ? [{ code: "ledger-rebuilt", message }] : [] };
  }

  private async readLedger(): Promise<Ledger | undefined> {
    const value = await this.readJson(LEDGER);
    const ledger = asLedger(value);
    if (ledger || value === undefined) return ledger;
    const version = (value as Partial<Ledger> | null)?.version;
    const remedy = (await this.stat(LEDGER_COPY)) ? "Delete it" : "Restore a copy of any age";
    throw new LacunaError(
      "bad-folder",
      typeof version === "number" && version > FOLDER_VERSION
        ? `${this.root} has format version ${version}, and this Lacuna writes version ${FOLDER_VERSION}. Update Lacuna.`
        : `${this.path(LEDGER)} is damaged. ${remedy}, and the next run rebuilds it from the stored deliveries.`,
    );
  }

  async save(ledger: Ledger): Promise<void> {
    for (const name of [LEDGER_COPY, LEDGER]) await this.putJson(name, ledger);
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
