import { basename } from "node:path";
import { sumBy } from "../../core/collections.ts";
import { LacunaError } from "../../core/errors.ts";
import { schemaNamed } from "../../core/metadata/frictionless.ts";
import type { Assessment } from "../../core/report/assessment.ts";
import { reportHtml } from "../../core/report/html.ts";
import { reportJson } from "../../core/report/json.ts";
import type { DataSetReport } from "../../core/report/report.ts";
import { isUnder } from "../../core/score/row-scores.ts";
import { namesOf, type Scorecard, scorecardOf } from "../../core/scorecard/card.ts";
import { metricLines, type Metrics } from "../../core/scorecard/metrics.ts";
import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { isLink, parseLink, tokensFor } from "../../io/portal/link.ts";
import { checkDistinct, stageIfAsked } from "../output.ts";
import { dataSetPaths } from "../table-paths.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { loadMetadata } from "../text-files.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

const MOST_FIXES_SHOWN = 8;

interface ScorecardOptions extends DataOptions {
  metadata?: string[];
  html?: string;
  values?: boolean;
  minOverall?: number;
}

/** The metadata file of each input: in order, passing over portal links, which bring their own. */
async function metadataPaths(inputs: readonly string[], paths: readonly string[]): Promise<(string | undefined)[]> {
  if (paths.length === inputs.length) return [...paths];
  const takers = [...inputs.keys()].filter((at) => !isLink(inputs[at]!) || !parseLink(inputs[at]!).dataSet);
  if (paths.length > takers.length)
    throw new LacunaError(
      "bad-metadata",
      `There are ${plural(paths.length, "--metadata file")} for ${plural(takers.length, "data file")}. Give one for each, in their order.`,
    );
  const chosen = inputs.map((_, at) => paths[takers.indexOf(at)]);
  if (paths.length !== 1) return chosen;
  // One package can describe several files.
  const only = await loadMetadata(paths[0]!, basename(inputs[takers[0]!]!));
  return chosen.map((own, at) => own ?? (schemaNamed(only, basename(inputs[at]!)) && paths[0]));
}

function forPeople(scorecard: Scorecard<DataSetReport>): string {
  const { datasets, differingColumns } = scorecard;
  const names = namesOf(datasets);
  const all: Metrics[] = datasets.length > 1 ? [...datasets, scorecard] : datasets;
  const figures = all.map((metrics) => [
    ["Overall", metrics.overall] as const,
    ...metricLines(metrics).flatMap(({ label, value, parts }) => [
      [label, value] as const,
      ...parts.map((part) => [`  ${part.label}`, part.value] as const),
    ]),
  ]);
  const table = [
    ["", ...names, ...(datasets.length > 1 ? ["Pooled"] : [])],
    [
      "Rows",
      ...datasets.map(({ rows }) => formatCount(rows)),
      ...(datasets.length > 1 ? [formatCount(sumBy(datasets, ({ rows }) => rows))] : []),
    ],
    ...figures[0]!.map(([label], line) => [label, ...figures.map((own) => formatPercent(own[line]![1]))]),
  ];
  const differing = differingColumns.map(({ name }) => quoted(name));
  const fixLines = datasets.flatMap(({ fixes }, at) => [
    ...(fixes.length > 0 ? ["", `To fix in ${names[at]}:`] : []),
    ...fixes.slice(0, MOST_FIXES_SHOWN).map(({ message }) => `  ${message}`),
    ...(fixes.length > MOST_FIXES_SHOWN
      ? [`  and ${formatCount(fixes.length - MOST_FIXES_SHOWN)} more, which --json lists with their rows`]
      : []),
  ]);
  const lines = [...(differing.length > 0 ? ["", `Columns that not all have: ${listed(differing)}`] : []), ...fixLines];
  return [textTable(table, (column) => column > 0), ...lines.map(printable)].join("\n");
}

export async function scorecard(given: string[], options: ScorecardOptions): Promise<void> {
  const { paths: inputs, warnings: leftOut } = await dataSetPaths(given);
  const { html, metadata = [], minOverall } = options;
  const read = [...inputs.filter((input) => !isLink(input)), ...metadata].map((path) => [path, path]);
  await checkDistinct({ ...Object.fromEntries(read), "the recipe": options.recipe }, { "--html": html });
  const links = inputs.filter(isLink);
  const tokens = tokensFor(links.map(parseLink), options.appToken);
  const paths = await metadataPaths(inputs, metadata);
  const output = await stageIfAsked(html);

  const reports: DataSetReport[] = [];
  const assessments: Assessment[] = [];
  for (const [at, input] of inputs.entries()) {
    try {
      const own = { ...options, inputs, metadata: paths[at], appToken: tokens[links.indexOf(input)] };
      const { engine, request, recipe, name, references, metadata: described } = await openWorkspace(input, own);
      await checkDistinct(references, { "--html": html });
      const args = { ...request, name, metadata: described, withValues: options.values };
      reports.push(await engine.query("report", args));
      const slow = reports[at]!.columns.find(({ fault }) => fault);
      if (slow)
        throw new LacunaError("slow-pattern", `The column ${quoted(slow.name)} cannot be judged. ${slow.fault}`);
      if (output)
        assessments.push(await engine.query("assessment", { ...args, recipe, openData: true, skipFailedSteps: true }));
    } catch (error) {
      if (inputs.length > 1 && error instanceof LacunaError) error.message = `${input.split("?")[0]}: ${error.message}`;
      throw error;
    }
  }
  const result = scorecardOf(reports);
  await output?.writeText(reportHtml(assessments, new Date()));
  await output?.commit();
  const json = reportJson(result);
  json.warnings.unshift(...leftOut);
  report(json, json.warnings, options.json, () => forPeople(result));

  const under = reports.filter(
    ({ overall }) => minOverall !== undefined && (overall === null || isUnder(overall, minOverall)),
  );
  if (under.length === 0) return;
  console.error(`Under the minimum of ${minOverall}: ${printable(under.map(({ name }) => name).join(", "))}`);
  process.exitCode = FAILED_GATE;
}
