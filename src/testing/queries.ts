import { Engine } from "../engine/engine.ts";
import { memorySource } from "./bytes.ts";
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
