import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The path of a recipe with these settings, which lasts as long as the process. */
export function recipeFile(settings) {
  const folder = mkdtempSync(join(tmpdir(), "lacuna-bench-recipe-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, "recipe.json");
  writeFileSync(path, JSON.stringify({ version: 1, ...settings }));
  return path;
}
