import { basename, dirname } from "node:path";
import type { Warning } from "../core/errors.ts";
import { withSchema } from "../core/metadata/frictionless.ts";
import { type Metadata, overMetadata } from "../core/metadata/types.ts";
import { chooseContext, noWeight } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { ruleWarnings } from "../core/rules/warnings.ts";
import type { EngineOptions } from "../engine/context.ts";
import { Engine } from "../engine/engine.ts";
import { startJob } from "../engine/job.ts";
import type { Description, Request, Scores } from "../engine/types.ts";
import { download } from "../io/portal/download.ts";
import { isLink, parseLink, tokensFor } from "../io/portal/link.ts";
import type { ByteSource } from "../io/source.ts";
import { fileSpool, openInput } from "./input.ts";
import { limitedMatcher } from "./match-pattern.ts";
import { packageReader } from "./package-tables.ts";
import { followProxySettings } from "./proxy.ts";
import { referencePaths, referenceReader } from "./references.ts";
import { showProgress } from "./terminal.ts";
import { loadMetadata, loadRecipe } from "./text-files.ts";

/** The options of every command that reads data. */
export interface DataOptions {
  recipe?: string;
  context?: string;
  json?: boolean;
  appToken?: string | undefined;
}

interface Input {
  name: string;
  source: ByteSource;
  metadata?: Metadata | undefined;
  warnings: Warning[];
}

export interface Workspace extends Omit<Input, "warnings"> {
  engine: Engine;
  /** What any other engine needs in order to run the recipe. */
  engineOptions: EngineOptions;
  /** The paths of the rules' reference files, by what to call each. */
  references: Record<string, string>;
  /** With its steps. */
  recipe: Recipe;
  request: Request;
  description: Description;
}

async function fetchInput(file: string, appToken: string | undefined): Promise<Input> {
  if (!isLink(file)) return { name: basename(file), source: await openInput(file), warnings: [] };
  const link = parseLink(file);
  const [token] = tokensFor([link], appToken);
  await followProxySettings();
  const { sink, ...fetched } = await download(link, {
    newSink: fileSpool,
    job: startJob(undefined, showProgress),
    token,
  });
  return { ...fetched, source: await sink.finish() };
}

/** The recipe's steps are left out unless asked for, since most commands describe the file as it is. */
export async function openWorkspace(
  file: string,
  options: DataOptions & { metadata?: string | undefined; inputs?: string[] },
  withSteps = false,
): Promise<Workspace> {
  const given = await loadRecipe(options.recipe);
  const { name, source, warnings, ...input } = await fetchInput(file, options.appToken);
  const metadata = options.metadata
    ? overMetadata(await loadMetadata(options.metadata, name), input.metadata)
    : input.metadata;
  const folder = dirname(options.recipe ?? ".");
  const readOwn = referenceReader(folder);
  const engineOptions = {
    makeSpool: fileSpool,
    matchPattern: limitedMatcher(),
    readReference: options.metadata
      ? packageReader(options.metadata, options.inputs ?? [file], given, readOwn)
      : readOwn,
  };
  const engine = new Engine(source, {
    ...engineOptions,
    provenance: { columns: metadata?.columns, warnings },
    onProgress: showProgress,
  });
  const columns = metadata?.schemas ? await engine.query("columnNames", { read: given.read }) : [];
  const { recipe } = withSchema(
    (options.recipe === undefined && (await engine.query("ownRecipe", {}))) || given,
    metadata,
    {
      name,
      columns,
    },
  );
  const context = options.context ?? (options.recipe === undefined ? await engine.query("ownContext", {}) : undefined);
  const request = { recipe: withSteps ? recipe : { ...recipe, steps: [] }, context };
  const described = await engine.query("describe", request);
  const description = { ...described, warnings: [...described.warnings, ...ruleWarnings(recipe, described)] };
  const references = referencePaths(recipe, folder);
  return { name, source, metadata, engine, engineOptions, references, recipe, request, description };
}

/** The page can show a context without weights while it is being edited. A command cannot use one. */
export async function weightedScores({ engine, request }: Workspace): Promise<Scores> {
  const scores = await engine.query("scores", request);
  if (!scores.weighted) throw noWeight(chooseContext(request.recipe, request.context));
  return scores;
}
