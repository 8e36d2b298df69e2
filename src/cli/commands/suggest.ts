import { isLikelyFix } from "../../core/problems/fixes.ts";
import type { Problem } from "../../core/problems/problem.ts";
import { printRecipe } from "../../core/recipe/print.ts";
import { plural } from "../../core/wording.ts";
import { formatForNewTable } from "../../io/output-format.ts";
import { checkDistinct, stageIfAsked } from "../output.ts";
import { printable, report } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedScores } from "../workspace.ts";

interface SuggestOptions extends DataOptions {
  cells?: string;
  out?: string;
}

function forPeople(problems: readonly Problem[]): string[] {
  if (problems.length === 0) return ["No problems were found."];
  return (["likely", "possible"] as const).flatMap((confidence) => {
    const own = problems.filter((problem) => problem.confidence === confidence);
    const lines = own.map(({ kind, message }) => `  ${printable(message)} [${kind}]`);
    return own.length > 0 ? [plural(own.length, `${confidence} problem`), ...lines] : [];
  });
}

export async function suggest(files: string[], options: SuggestOptions): Promise<void> {
  const { cells, out } = options;
  const written = { "--cells": cells, "--out": out };
  await checkDistinct({ "the input": files, "the recipe": options.recipe }, written);
  const format = formatForNewTable(cells ?? "");
  const workspace = await openWorkspace(files, options, true);
  await checkDistinct(workspace.references, written);
  const { engine, request, description } = workspace;
  const warnings = [...description.warnings, ...(await weightedScores(workspace)).warnings];
  const problems = await engine.query("problems", request);
  warnings.push(...(await engine.query("problemWarnings", request)));
  const likely = problems.filter(isLikelyFix);

  const list = await stageIfAsked(cells);
  const recipe = await stageIfAsked(out);
  const listed = list && (await engine.query("writeProblemCells", { ...request, format }, list));
  await recipe?.writeText(printRecipe(await engine.query("fixedRecipe", { ...request, problems: likely })));
  await list?.commit();
  await recipe?.commit();

  const wrote = [
    ...(listed ? [`Wrote ${plural(listed.rows, "cell")} to ${cells}`] : []),
    ...(recipe ? [`Wrote a recipe that fixes ${plural(likely.length, "likely problem")} to ${out}`] : []),
  ];
  report({ rows: description.rows, problems }, [...warnings, ...(listed?.warnings ?? [])], options.json, () =>
    [...forPeople(problems), ...wrote].join("\n"),
  );
}
