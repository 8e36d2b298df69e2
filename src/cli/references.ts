import { resolve } from "node:path";
import { LacunaError } from "../core/errors.ts";
import { closestName, columnFinder } from "../core/names.ts";
import { EMPTY_RECIPE } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { requireRows } from "../core/steps/step.ts";
import { scan } from "../core/table/scan.ts";
import { columnNames } from "../core/table/table.ts";
import { quoted } from "../core/wording.ts";
import { type EngineOptions, jobOf, type Query } from "../engine/context.ts";
import { Engine } from "../engine/engine.ts";
import { boundTable } from "../engine/tables/bound-table.ts";
import { HeldFiles } from "./held-files.ts";

const listedValues: Query<string, string[]> = async (context, key) => {
  // In a list of codes, NA is Namibia.
  const { file } = await boundTable(context, { recipe: { ...EMPTY_RECIPE, missing: [] } });
  const [table, names] = [requireRows(file, "A reference list"), columnNames(file)];
  const column = columnFinder(names)(key);
  if (column === undefined)
    throw new LacunaError(
      "unknown-column",
      `It has no column ${quoted(key)}. The closest is ${quoted(closestName(key, names)!)}.`,
    );
  const values = new Set<string>();
  for await (const { rowCount, columns } of scan(table, { columns: [column], job: jobOf(context), task: "Reading" }))
    for (let row = 0; row < rowCount; row++) if (columns[0]!.hasValue(row)) values.add(columns[0]!.text(row));
  return [...values];
};

async function readList(path: string, key: string): Promise<string[]> {
  const files = new HeldFiles();
  try {
    return await new Engine(await files.open(path), { makeSpool: () => files.spool() }).run(listedValues, key);
  } finally {
    await files.close();
  }
}

/** Reads the lists of `reference` rules, in any format and each only once. Their paths start from `folder`. */
export function referenceReader(folder: string): NonNullable<EngineOptions["readReference"]> {
  const [start, lists] = [resolve(folder), new Map<string, string[]>()];
  return async (file, key) => {
    const name = JSON.stringify([file, key]);
    try {
      if (!lists.has(name)) lists.set(name, await readList(resolve(start, file), key));
      return lists.get(name)!;
    } catch (error) {
      if (!(error instanceof LacunaError)) throw error;
      throw new LacunaError("bad-rule", `Its reference file ${quoted(file)} cannot be used. ${error.message}`);
    }
  };
}

/** For `checkDistinct`, so that no output replaces a list. */
export const referencePaths = ({ rules = [] }: Recipe, folder: string): Record<string, string> =>
  Object.fromEntries(
    rules.flatMap((rule) =>
      rule.check === "reference" ? [[`the reference file ${quoted(rule.file)}`, resolve(folder, rule.file)]] : [],
    ),
  );
