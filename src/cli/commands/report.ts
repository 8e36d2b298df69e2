import { reportHtml } from "../../core/report/html.ts";
import { outlineOf, type ReportOutline } from "../../core/report/outline.ts";
import { FIRST_PAGE, unmetRules } from "../../core/report/first-page.ts";
import { describeBreaks } from "../../core/report/wording.ts";
import { checkDistinct, stageIfAsked } from "../output.ts";
import { printable, report as print } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedScores } from "../workspace.ts";

interface ReportOptions extends DataOptions {
  html?: string;
  afterSteps?: boolean;
  metadata?: string;
  openData?: boolean;
  values?: boolean;
  title?: string;
  asOf?: string;
}

function forPeople({ verdict, rules, problems, rows }: ReportOutline): string {
  const list = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${line}`)] : [];
  return [
    verdict.sentence,
    ...list(
      "Rules that are not met:",
      unmetRules(rules).map((rule) => `${rule.name}: ${describeBreaks(rule, rows)}`),
    ),
    ...list(
      "The largest problems:",
      problems.slice(0, FIRST_PAGE.findings).map(({ message }) => message),
    ),
  ]
    .map(printable)
    .join("\n");
}

export async function report(files: string[], options: ReportOptions): Promise<void> {
  const { html, afterSteps, openData, asOf } = options;
  const written = { "--html": html };
  await checkDistinct({ "the input": files, "the recipe": options.recipe, "the metadata": options.metadata }, written);
  const workspace = await openWorkspace(files, options, afterSteps);
  await checkDistinct(workspace.references, written);
  const { engine, request, recipe, name, metadata } = workspace;
  const output = await stageIfAsked(html);
  await weightedScores(workspace);
  const args = { ...request, recipe, name, metadata, afterSteps, openData, asOf, withValues: options.values };
  const found = await engine.query("assessment", args);
  const assessment = { ...found, name: options.title ?? found.name };
  await output?.writeText(reportHtml([assessment], new Date()));
  await output?.commit();
  const outline = outlineOf(assessment);
  print(outline, outline.warnings, options.json, () => forPeople(outline));
}
