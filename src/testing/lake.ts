import { createHash } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import type { Warning } from "../core/errors.ts";
import { folderWith, recipeText } from "./command.ts";

const FAILING_DISK = fileURLToPath(new URL("failing-disk.cjs", import.meta.url));

export const day = (number: number): string => new Date(Date.UTC(2024, 0, 1 + number)).toISOString().slice(0, 10);

/** The lines of consecutive days with these numbers of rows. */
export const linesOf = (counts: readonly number[], first = 0, tag = "r"): string[] =>
  counts.flatMap((count, at) => Array.from({ length: count }, (_, row) => `${day(first + at)},${tag}${row},${row}`));

/** The environment in which the command is killed at its `point`-th change to the disk. */
export const killedAt = (point: number) => ({
  NODE_OPTIONS: `--require "${FAILING_DISK}"`,
  LACUNA_FAULT: "kill",
  LACUNA_FAULT_AT: String(point),
});

/** A publish folder for a feed with the columns at, id and qty. */
export function lakeWith(audit: object = {}, steps: object[] = []) {
  const folder = folderWith({});
  const path = (name: string): string => folder.path(`lake/${name}`);
  const read = (name: string): string => folder.read(`lake/${name}`);
  const list = (name: string): string[] => readdirSync(path(name), { recursive: true, encoding: "utf8" }).toSorted();
  const setRecipe = (rules: object, newSteps: object[] = []): void =>
    writeFileSync(folder.path("r.json"), recipeText({ audit: { column: "at", ...rules }, steps: newSteps }));
  setRecipe(audit, steps);
  return {
    path,
    read,
    list,
    setRecipe,
    write: (name: string, text: string) => writeFileSync(path(name), text),
    remove: (name: string) => rmSync(path(name), { recursive: true }),
    lines: (name: string) => read(name).trimEnd().split("\n").slice(1),
    parts: () => list(".lacuna/deliveries").filter((name) => name.endsWith(".csv")),
    publish(lines: readonly string[], flags = "", env?: NodeJS.ProcessEnv) {
      writeFileSync(folder.path("in.csv"), ["at,id,qty", ...lines, ""].join("\n"));
      const line = `publish in.csv --recipe r.json --to lake --json ${flags}`.trim();
      const { status, stdout, stderr } = folder.run(line, env && { env });
      const warnings: Warning[] = status === null || status === 2 ? [] : JSON.parse(stdout).warnings;
      return { status, stderr, warnings: Object.fromEntries(warnings.map(({ code, message }) => [code, message])) };
    },
    /** The periods that have a signal, each of which must be true of its file. */
    ready: () =>
      list("published")
        .filter((name) => name.endsWith(".ready.json"))
        .map((name) => {
          const { period, sha256 } = JSON.parse(read(`published/${name}`));
          const data = read(`published/${name.replace(".ready.json", ".csv")}`);
          expect(sha256).toBe(createHash("sha256").update(data).digest("hex"));
          return period as string;
        }),
  };
}
