import { basename, dirname, resolve } from "node:path";
import type { Warning } from "../core/errors.ts";
import { withSchema } from "../core/metadata/frictionless.ts";
import { type Metadata, overMetadata } from "../core/metadata/types.ts";
import { chooseContext, EMPTY_RECIPE, noWeight } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { ruleWarnings } from "../core/rules/warnings.ts";
import { listed } from "../core/wording.ts";
import type { EngineOptions } from "../engine/context.ts";
import { Engine, type NamedFile } from "../engine/engine.ts";
import { startJob } from "../engine/job.ts";
import type { Description, Request, Scores } from "../engine/types.ts";
import { namedWarning } from "../io/combined/members.ts";
import { download } from "../io/portal/download.ts";
import { isLink, type Link, parseLink, tokensFor } from "../io/portal/link.ts";
import type { ByteSource } from "../io/source.ts";
import { fileSpool, openInput } from "./input.ts";
import { limitedMatcher } from "./match-pattern.ts";
import { packageReader } from "./package-tables.ts";
import { followProxySettings } from "./proxy.ts";
import { referencePaths, referenceReader } from "./references.ts";
import { type FoundPaths, tablePaths } from "./table-paths.ts";
import { showProgress } from "./terminal.ts";
import { loadMetadata, loadRecipe } from "./text-files.ts";

/** The options of every command that reads data. */
export interface DataOptions {
  recipe?: string;
  context?: string;
  json?: boolean;
  appToken?: string | undefined;
}

interface WorkspaceOptions extends DataOptions {
  metadata?: string | undefined;
  inputs?: string[];
  /** The recipe, if it has been read already. A pipe can be read only once. */
  loadedRecipe?: Recipe;
}

interface Input {
  /** For several files: that of their folder, or of the first and how many more. */
  name: string;
  files: NamedFile<ByteSource>[];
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

async function fetchLink(link: Link, token: string | undefined): Promise<Input> {
  await followProxySettings();
  const { sink, ...fetched } = await download(link, {
    newSink: fileSpool,
    job: startJob(undefined, showProgress),
    token,
  });
  return { ...fetched, files: [{ name: basename(fetched.name), source: await sink.finish() }] };
}

async function openPaths(given: string, found: FoundPaths): Promise<Input> {
  const files: Input["files"] = [];
  for (const { name, path } of found.files) files.push({ name, source: await openInput(path) });
  return { name: basename(resolve(given)), files, warnings: found.warnings };
}

/** Files, folders and links, as the files of one table. */
async function fetchInput(given: readonly string[], { appToken, recipe, metadata }: WorkspaceOptions): Promise<Input> {
  const links = given.filter(isLink).map(parseLink);
  const tokens = tokensFor(links, appToken);
  const found = await tablePaths(
    given.filter((each) => !isLink(each)),
    [recipe ?? [], metadata ?? []].flat(),
  );
  const inputs: Input[] = [];
  for (const each of given) {
    inputs.push(isLink(each) ? await fetchLink(links.shift()!, tokens.shift()) : await openPaths(each, found.shift()!));
  }
  if (inputs.length === 1) return inputs[0]!;
  return {
    name: listed([inputs[0]!.name], inputs.length),
    files: inputs.flatMap(({ files }) => files),
    warnings: inputs.flatMap(({ name, warnings }) => warnings.map((each) => namedWarning(name, EMPTY_RECIPE, each))),
  };
}

/** Opens the paths as one table. The recipe's steps are left out unless asked for: most commands describe it as it is. */
export async function openWorkspace(
  paths: string | readonly string[],
  options: WorkspaceOptions,
  withSteps = false,
): Promise<Workspace> {
  const given = options.loadedRecipe ?? (await loadRecipe(options.recipe));
  const { name, files, warnings, ...input } = await fetchInput([paths].flat(), options);
  const metadata = options.metadata
    ? overMetadata(await loadMetadata(options.metadata, name), input.metadata)
    : input.metadata;
  const folder = dirname(options.recipe ?? ".");
  const readOwn = referenceReader(folder);
  const engineOptions = {
    makeSpool: fileSpool,
    matchPattern: limitedMatcher(),
    readReference: options.metadata
      ? packageReader(options.metadata, options.inputs ?? [paths].flat(), given, readOwn)
      : readOwn,
  };
  const engine = new Engine(files, {
    ...engineOptions,
    provenance: { columns: metadata?.columns, warnings },
    onProgress: showProgress,
  });
  const columns = metadata?.schemas
    ? await engine.query("columnNames", { read: given.read, columns: given.columns })
    : [];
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
  return { name, files, metadata, engine, engineOptions, references, recipe, request, description };
}

/** The page can show a context without weights while it is being edited. A command cannot use one. */
export async function weightedScores({ engine, request }: Workspace): Promise<Scores> {
  const scores = await engine.query("scores", request);
  if (!scores.weighted) throw noWeight(chooseContext(request.recipe, request.context));
  return scores;
}
