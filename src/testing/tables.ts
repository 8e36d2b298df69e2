import { hasBit } from "../core/gaps/patterns.ts";
import { UNWATCHED } from "../core/job.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { readRows, scan } from "../core/table/scan.ts";
import type { Table } from "../core/table/table.ts";
import { Engine } from "../engine/engine.ts";
import type { ExportChoice } from "../engine/types.ts";
import { DelimitedFile } from "../io/delimited/file.ts";
import { blobSpool } from "../io/spool.ts";
import { TextFile } from "../io/text/text-file.ts";
import { type Content, memorySink, memorySource } from "./bytes.ts";
import { range } from "./property.ts";

export type Settings = Omit<Recipe, "version">;

/** Leaves nothing of the layout to be guessed. */
export const PLAIN_READ = {
  delimiter: ",",
  quote: '"',
  escape: "double",
  skipSpaces: false,
  skipRows: 0,
  headerRows: 1,
} as const;

export const plainRecipe = (settings: Settings = {}): Recipe => ({
  version: 1,
  ...settings,
  read: { ...PLAIN_READ, ...settings.read },
});

export const openTable = (content: Content, settings?: Settings, chunkBytes?: number) =>
  new DelimitedFile(new TextFile(memorySource(content), blobSpool), chunkBytes).open(plainRecipe(settings), UNWATCHED);

export const namesOf = (table: Table) => table.columns.map(({ name }) => name);

export const rowsOf = (table: Table) => readRows(table, range(table.rowCount), range(table.columns.length));

export async function scannedRows(table: Table) {
  const rows = [];
  for await (const batch of scan(table, { columns: range(table.columns.length), job: UNWATCHED, task: "Testing" })) {
    for (const row of range(batch.rowCount)) rows.push(batch.columns.map((cells) => cells.cell(row)));
  }
  return rows;
}

/** A letter for each cell of each row: Present, Missing, Absent or Not applicable. */
export function gapsOf({ index: { patterns, rowPatterns }, rowCount, columns }: Table): string[] {
  const letterOf = (pattern: number, column: number) => {
    const has = (plane: Uint32Array | null) => hasBit(plane, patterns.words, pattern, column);
    if (has(patterns.missing)) return has(patterns.absent) ? "A" : "M";
    return has(patterns.notApplicable) ? "N" : "P";
  };
  return range(rowCount).map((row) => columns.map((_, column) => letterOf(rowPatterns.of(row), column)).join(""));
}

export async function exported(content: Content, settings?: Settings, choice: Partial<ExportChoice> = {}) {
  const sink = memorySink();
  const result = await new Engine(memorySource(content)).query(
    "write",
    { recipe: plainRecipe(settings), part: "kept", format: "same", ...choice },
    { write: (bytes) => sink.write(bytes) },
  );
  return { ...result, bytes: sink.bytes(), text: sink.bytes().toString() };
}
