import { HeldFiles } from "../cli/held-files.ts";
import { limitedMatcher } from "../cli/match-pattern.ts";
import { referenceReader } from "../cli/references.ts";
import { reportedPeriod } from "../core/audit/wording.ts";
import { LacunaError, type Warning } from "../core/errors.ts";
import { CONVERSIONS } from "../core/formats.ts";
import { isLikelyFix } from "../core/problems/fixes.ts";
import { chooseContext, EMPTY_RECIPE, noWeight } from "../core/recipe/contexts.ts";
import { checkRecipe } from "../core/recipe/parse.ts";
import { guessesOf } from "../core/rules/report.ts";
import { ruleWarnings } from "../core/rules/warnings.ts";
import { Engine as FullEngine } from "../engine/engine.ts";
import type { Request } from "../engine/types.ts";
import { openFiles } from "./input.ts";
import type {
  AuditResult,
  CheckResult,
  Engine,
  ExportOptions,
  ExportResult,
  Input,
  OpenOptions,
  Options,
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

/** Opens a data file, a summary, or several data files as one table. */
export async function openEngine(input: Input, { recipeFolder = "." }: OpenOptions = {}): Promise<Engine> {
  const files = new HeldFiles();
  const engine = new FullEngine(await openFiles(input, files), {
    makeSpool: () => files.spool(),
    matchPattern: limitedMatcher(),
    readReference: referenceReader(recipeFolder),
  });
  let last: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  // Calls take turns, so that the pieces of two exports never interleave and `close` has one thing to wait for.
  async function inTurn<T>({ recipe, context }: Options, work: (request: Request) => Promise<T>): Promise<T> {
    if (isClosed) throw new LacunaError("closed", "The file has been closed.");
    // A copy, since the caller may change the recipe while the call waits or its results are cached.
    const given = recipe && structuredClone(checkRecipe(recipe));
    const result = last.then(async () =>
      work({
        recipe: given ?? (await engine.query("ownRecipe", {})) ?? EMPTY_RECIPE,
        context: context ?? (given ? undefined : await engine.query("ownContext", {})),
      }),
    );
    last = result.catch(() => undefined);
    return structuredClone(await result);
  }

  return {
    score: (options = {}) => inTurn(options, (request) => score(engine, request)),
    check: (options = {}) => inTurn(options, (request) => check(engine, request, options.afterSteps)),
    suggest: (options = {}) => inTurn(options, (request) => suggest(engine, request)),
    audit: (options = {}) => inTurn(options, (request) => audit(engine, withoutSteps(request), options.asOf)),
    export: (write, options = {}) => inTurn(options, (request) => exportRows(engine, request, write, options)),
    async close() {
      isClosed = true;
      await last;
      await files.close();
    },
  };
}
