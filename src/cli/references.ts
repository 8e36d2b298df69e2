import { resolve } from "node:path";
import { LacunaError } from "../core/errors.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { quoted } from "../core/wording.ts";
import type { EngineOptions } from "../engine/context.ts";
import { Engine } from "../engine/engine.ts";
import { HeldFiles } from "./held-files.ts";

async function readList(path: string, key: string): Promise<string[]> {
  const files = new HeldFiles();
  try {
    return await new Engine(await files.open(path), { makeSpool: () => files.spool() }).query("referenceList", { key });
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

/** The recipe's reference files in the form that `checkDistinct` takes, so that no output replaces one. */
export const referencePaths = ({ rules = [] }: Recipe, folder: string): Record<string, string> =>
  Object.fromEntries(
    rules.flatMap((rule) =>
      rule.check === "reference" ? [[`the reference file ${quoted(rule.file)}`, resolve(folder, rule.file)]] : [],
    ),
  );
