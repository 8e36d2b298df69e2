import { basename, resolve } from "node:path";
import { HeldFiles } from "../cli/held-files.ts";
import { limitedMatcher } from "../cli/match-pattern.ts";
import { referenceReader } from "../cli/references.ts";
import { reportedPeriod } from "../core/audit/wording.ts";
import { LacunaError, type Warning } from "../core/errors.ts";
import { CONVERSIONS } from "../core/formats.ts";
import { isLikelyFix } from "../core/problems/fixes.ts";
import { chooseContext, EMPTY_RECIPE, noWeight } from "../core/recipe/contexts.ts";
import { checkRecipe } from "../core/recipe/parse.ts";
import { reportHtml } from "../core/report/html.ts";
import { outlineOf } from "../core/report/outline.ts";
import { guessesOf } from "../core/rules/report.ts";
import { ruleWarnings } from "../core/rules/warnings.ts";
import { listed } from "../core/wording.ts";
import type { Side } from "../engine/changes/sides.ts";
import { Engine as FullEngine } from "../engine/engine.ts";
import type { Request } from "../engine/types.ts";
import { compare } from "./compare.ts";
import { openFiles } from "./input.ts";
import type {
  AuditResult,
  CheckResult,
  CompareOptions,
  CompareResult,
  Engine,
  ExportOptions,
  ExportResult,
  Input,
  OpenOptions,
  Options,
  ReportOptions,
  ReportResult,
  ScoreResult,
  SuggestResult,
} from "./types.ts";

const withoutSteps = ({ recipe, context }: Request): Request => ({ recipe: { ...recipe, steps: [] }, context });

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new LacunaError("bad-option", `The ${name} must be one of ${choices.join(", ")}, and is ${value}.`);
}

async function warningsOf(engine: FullEngine, request: Request): Promise<Warning[]> {
  const description = await engine.query("describe", request);
  return [...description.warnings, ...ruleWarnings(request.recipe, description)];
}

async function check(engine: FullEngine, request: Request, afterSteps: boolean | undefined): Promise<CheckResult> {
  const report = await engine.query("checkReport", { ...request, afterSteps });
  const ofSteps = afterSteps ? (await engine.query("scores", request)).warnings : [];
  return { ...report, warnings: [...(await warningsOf(engine, request)), ...ofSteps, ...guessesOf(report)] };
}

async function score(engine: FullEngine, request: Request): Promise<ScoreResult> {
  const { files } = await engine.query("describe", request);
  return {
    ...(await engine.query("scoreReport", request)),
    ...(files > 1 && { files: await engine.query("fileScores", request) }),
    warnings: await warningsOf(engine, request),
  };
}

async function suggest(engine: FullEngine, request: Request): Promise<SuggestResult> {
  const problems = await engine.query("problems", request);
  return {
    rows: (await engine.query("describe", request)).rows,
    problems,
    recipe: await engine.query("fixedRecipe", { ...request, problems: problems.filter(isLikelyFix) }),
    warnings: [
      ...(await warningsOf(engine, request)),
      ...(await engine.query("scores", request)).warnings,
      ...(await engine.query("problemWarnings", request)),
    ],
  };
}

async function audit(engine: FullEngine, request: Request, asOf: string | undefined): Promise<AuditResult> {
  const { recipe, context } = request;
  if (!recipe.audit) throw new LacunaError("bad-recipe", 'An audit needs a recipe with an "audit" section.');
  if (!(await engine.query("scores", request)).weighted) throw noWeight(chooseContext(recipe, context));
  const { undated, learned, periods, warnings } = await engine.query("audit", {
    ...request,
    settings: recipe.audit,
    asOf,
  });
  const ofReading = await warningsOf(engine, request);
  return {
    undated,
    learned,
    periods: periods.map(reportedPeriod),
    warnings: [...ofReading, ...warnings],
  };
}

function nameOf(input: Input): string {
  const [first, ...others] = [input].flat();
  const name = typeof first === "string" ? basename(resolve(first)) : first instanceof File ? first.name : "Data";
  return listed([name], 1 + others.length);
}

async function makeReport(
  engine: FullEngine,
  request: Request,
  name: string,
  { title = name, afterSteps, openData, asOf, values: withValues }: ReportOptions,
): Promise<ReportResult> {
  if (!(await engine.query("scores", withoutSteps(request))).weighted)
    throw noWeight(chooseContext(request.recipe, request.context));
  const assessment = await engine.query("assessment", {
    ...request,
    name: title,
    afterSteps,
    openData,
    asOf,
    withValues,
  });
  return { ...outlineOf(assessment), html: reportHtml([assessment], new Date()) };
}

async function exportRows(
  engine: FullEngine,
  request: Request,
  write: (bytes: Uint8Array) => unknown,
  { part = "kept", format = "same", afterSteps }: ExportOptions,
): Promise<ExportResult> {
  checkChoice("part", part, ["kept", "rejected", "changes", "violations"]);
  checkChoice("format", format, ["same", ...CONVERSIONS]);
  const earlier = [
    ...(await warningsOf(engine, request)),
    ...(await engine.query("scores", part === "violations" && !afterSteps ? withoutSteps(request) : request)).warnings,
  ];
  const sink = { write: async (bytes: Uint8Array) => void (await write(bytes)) };
  const { rows, columns, warnings } = await engine.query("write", { ...request, part, format, afterSteps }, sink);
  return { rows, columns, warnings: [...earlier, ...warnings] };
}

interface OpenTable {
  engine: FullEngine;
  /** What messages call the table. It is empty for a blob without a name. */
  name: string;
  /** Settles when the calls made so far have ended. */
  last: Promise<unknown>;
  isClosed: boolean;
}

const openTables = new WeakMap<Engine, OpenTable>();

/** That of the first summary among the tables. */
async function ownRequest(tables: readonly OpenTable[], context: string | undefined): Promise<Request> {
  for (const { engine } of tables) {
    const recipe = await engine.query("ownRecipe", {});
    if (recipe) return { recipe, context: context ?? (await engine.query("ownContext", {})) };
  }
  return { recipe: EMPTY_RECIPE, context };
}

/** Calls take turns, so that the pieces of two exports never interleave and `close` has one thing to wait for. */
async function inTurn<T>(
  tables: OpenTable[],
  { recipe, context }: Options,
  work: (request: Request) => Promise<T>,
): Promise<T> {
  if (tables.some(({ isClosed }) => isClosed)) throw new LacunaError("closed", "The file has been closed.");
  // A copy, since the caller may change the recipe while the call waits or its results are cached.
  const given = recipe && structuredClone(checkRecipe(recipe));
  const result = Promise.all(tables.map(({ last }) => last)).then(async () =>
    work(given ? { recipe: given, context } : await ownRequest(tables, context)),
  );
  for (const table of tables) table.last = result.catch(() => undefined);
  return structuredClone(await result);
}

async function compareTables(
  old: OpenTable,
  next: OpenTable | undefined,
  options: CompareOptions,
): Promise<CompareResult> {
  if (!next) throw new LacunaError("bad-option", "The newer delivery must be an engine from openEngine.");
  checkChoice("format", options.format ?? "csv", CONVERSIONS);
  const isNamed = old.name !== next.name && old.name !== "" && next.name !== "";
  return inTurn([next, old], options, (request) => {
    const sideOf = ({ engine, name }: OpenTable, role: string): Side => ({
      engine,
      name: isNamed ? name : role,
      request: withoutSteps(request),
    });
    return compare({ old: sideOf(old, "the old delivery"), new: sideOf(next, "the new delivery") }, options);
  });
}

/** Opens a data file, a summary, or several data files as one table. */
export async function openEngine(input: Input, { recipeFolder = "." }: OpenOptions = {}): Promise<Engine> {
  const files = new HeldFiles();
  const { files: sources, warnings } = await openFiles(input, files);
  const engine = new FullEngine(sources, {
    provenance: { warnings },
    makeSpool: () => files.spool(),
    matchPattern: limitedMatcher(),
    readReference: referenceReader(recipeFolder),
  });
  const name = typeof input === "string" ? basename(input) : input instanceof File ? input.name : "";
  const table: OpenTable = { engine, name, last: Promise.resolve(), isClosed: false };
  const opened: Engine = {
    score: (options = {}) => inTurn([table], options, (request) => score(engine, request)),
    check: (options = {}) => inTurn([table], options, (request) => check(engine, request, options.afterSteps)),
    suggest: (options = {}) => inTurn([table], options, (request) => suggest(engine, request)),
    audit: (options = {}) => inTurn([table], options, (request) => audit(engine, withoutSteps(request), options.asOf)),
    report: (options = {}) =>
      inTurn([table], options, (request) => makeReport(engine, request, nameOf(input), options)),
    compare: (newer, options = {}) => compareTables(table, openTables.get(newer), options),
    export: (write, options = {}) => inTurn([table], options, (request) => exportRows(engine, request, write, options)),
    async close() {
      table.isClosed = true;
      await table.last;
      await files.close();
    },
  };
  openTables.set(opened, table);
  return opened;
}
