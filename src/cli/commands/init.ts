import { partitionsOf } from "../../core/combine/paths.ts";
import { LacunaError } from "../../core/errors.ts";
import { contextsOf } from "../../core/recipe/contexts.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import { printRecipe } from "../../core/recipe/print.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Request } from "../../engine/types.ts";
import { detectedSettings } from "../../spark/source.ts";
import type { RunOptions } from "../spark/prepare.ts";
import { clearProgress, printableJson, printWarnings } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

interface InitOptions extends RunOptions {
  rules?: boolean;
}

interface Opened {
  engine: Engine;
  request: Request;
}

async function openFiles(files: string[], options: InitOptions): Promise<Opened> {
  if (options.master ?? options.conf) throw new LacunaError("bad-usage", "--master and --conf need --table.");
  const { engine, request, description, files: opened } = await openWorkspace(files, options, true);
  printWarnings(description.warnings);
  const detected = detectedSettings(description.read, [...partitionsOf(opened[0]!.name).keys()]);
  return { engine, request: { ...request, recipe: withRead(request.recipe, { detected }) } };
}

async function openTable(options: InitOptions): Promise<Opened> {
  const { sample, recipe, context } = await (await import("../spark/prepare.ts")).prepare("", options);
  return { engine: sample!, request: { recipe, context } };
}

export async function init(files: string[], options: InitOptions): Promise<void> {
  const { engine, request } = await (options.table === undefined ? openFiles(files, options) : openTable(options));
  const recipe = await engine.query("savedRecipe", { ...request, withTypes: true });
  const rules = options.rules
    ? [...(recipe.rules ?? []), ...(await engine.query("suggestedRules", request))]
    : recipe.rules;
  clearProgress();
  const contexts = recipe.contexts ?? contextsOf(recipe).map(({ name }) => ({ name, weights: {}, required: [] }));
  process.stdout.write(
    printableJson(printRecipe({ ...recipe, contexts, ...(rules && { rules }), steps: recipe.steps ?? [] })),
  );
}
