import { spawn, spawnSync, type SpawnSyncOptions } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { Content } from "./bytes.ts";

/** Built by `vite build --ssr`. */
export const COMMAND = fileURLToPath(new URL("../../dist/cli/lacuna.js", import.meta.url));

/** A folder with these files, for one test. It is also the command's temporary folder, so that leftovers show. */
export function folderWith(files: Record<string, Content>) {
  const cwd = mkdtempSync(join(tmpdir(), "lacuna-test-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const options = { cwd, env: { ...process.env, TMPDIR: cwd, TEMP: cwd, LACUNA_DEBUG: "" } };
  return {
    path: (name: string) => join(cwd, name),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
    list: () => readdirSync(cwd).toSorted(),
    run: (line: string, extra: SpawnSyncOptions = {}) =>
      spawnSync(process.execPath, [COMMAND, ...line.split(" ")], { ...options, ...extra, encoding: "utf8" }),
    start(line: string, command = COMMAND) {
      const child = spawn(process.execPath, [command, ...line.split(" ")], options);
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}

export const recipeText = (settings: object) => JSON.stringify({ version: 1, ...settings });
