import { Engine } from "../engine/engine.ts";
import type { ExportChoice, Request } from "../engine/types.ts";
import { memorySink, memorySource } from "./bytes.ts";
import { plainRecipe, type Settings } from "./tables.ts";

export const csvOf = (header: string, rows: readonly (readonly unknown[])[]) =>
  `${header}\n${rows.map((row) => `${row.map((cell) => (/[",\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell)).join(",")}\n`).join("")}`;

export async function openEngine(text: string, settings?: Settings) {
  const engine = new Engine(memorySource(text));
  const request = { recipe: plainRecipe(settings) };
  return { engine, request, query: (name, args = {}) => engine.query(name, { ...request, ...args }) };
}

/** The profile of a column `v` that holds these cells. */
export async function profileOf(cells: readonly unknown[], settings?: Settings) {
  const { query } = await openEngine(
    csvOf(
      "id,v",
      cells.map((cell) => ["r", cell]),
    ),
    settings,
  );
  return (await query("profiles")).get(1)!;
}

/** The bytes that a `write` query gives: the kept rows in the file's own format, unless the request says otherwise. */
export async function bytesWritten(engine: Engine, request: Request & Partial<ExportChoice>) {
  const sink = memorySink();
  await engine.query("write", { part: "kept", format: "same", ...request }, sink);
  return sink.bytes();
}

export const ALL_ROWS = { show: "all", worstFirst: false, start: 0, end: 100 } as const;
