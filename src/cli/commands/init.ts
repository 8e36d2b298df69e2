import { contextsOf } from "../../core/recipe/contexts.ts";
import { printRecipe } from "../../core/recipe/print.ts";
import { printableJson, printWarnings } from "../terminal.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

export async function init(files: string[], options: DataOptions & { rules?: boolean }): Promise<void> {
  const { engine, request, description } = await openWorkspace(files, options, true);
  const recipe = await engine.query("savedRecipe", { ...request, withTypes: true });
  const rules = options.rules
    ? [...(recipe.rules ?? []), ...(await engine.query("suggestedRules", request))]
    : recipe.rules;
  printWarnings(description.warnings);
  const contexts = recipe.contexts ?? contextsOf(recipe).map(({ name }) => ({ name, weights: {}, required: [] }));
  process.stdout.write(
    printableJson(printRecipe({ ...recipe, contexts, ...(rules && { rules }), steps: recipe.steps ?? [] })),
  );
}
