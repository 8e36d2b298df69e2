import { readFile } from "node:fs/promises";
import { chooseContext, EMPTY_RECIPE, noWeight } from "../core/recipe/contexts.ts";
import { parseRecipe } from "../core/recipe/parse.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { Engine } from "../engine/engine.ts";
import type { Description, Question, Summary } from "../engine/types.ts";
import type { ByteSource } from "../io/source.ts";
import { decodeAll } from "../io/text/codec.ts";
import { declaredEncoding } from "../io/text/detect-encoding.ts";
import { explained } from "./file-errors.ts";
import { fileSpool, openInput } from "./input.ts";
import { showProgress } from "./terminal.ts";

/** The options of every command that reads data. */
export interface DataOptions {
  recipe?: string;
  context?: string;
  json?: boolean;
}

export interface Workspace {
  source: ByteSource;
  engine: Engine;
  question: Question;
  description: Description;
}

async function loadRecipe(path: string | undefined): Promise<Recipe> {
  if (path === undefined) return EMPTY_RECIPE;
  const bytes = await explained("read", path, () => readFile(path));
  // PowerShell's `>` saves UTF-16.
  return parseRecipe(decodeAll(bytes, declaredEncoding(bytes) ?? "utf-8"));
}

/** The recipe's steps are left out unless asked for, since most commands describe the file as it is. */
export async function openWorkspace(file: string, options: DataOptions, withSteps = false): Promise<Workspace> {
  const recipe = await loadRecipe(options.recipe);
  const question = { recipe: withSteps ? recipe : { ...recipe, steps: [] }, context: options.context };
  const source = await openInput(file);
  const engine = new Engine(source, {
    makeSpool: fileSpool,
    onProgress: showProgress,
    onAnalysis: (progress) => progress && showProgress(progress),
  });
  return { source, engine, question, description: await engine.describe(question) };
}

/** The page can show a context without weights while it is being edited. A command cannot use one. */
export async function weightedSummary({ engine, question }: Workspace): Promise<Summary> {
  const summary = await engine.summarize(question);
  if (!summary.weighted) throw noWeight(chooseContext(question.recipe, question.context));
  return summary;
}
