import { withContextFirst } from "../../core/recipe/edit-contexts.ts";
import { printRecipe } from "../../core/recipe/print.ts";
import type { DataSetReport } from "../../core/report/report.ts";
import { scorecardOf } from "../../core/scorecard/card.ts";
import type { SqlRequest } from "../../worker/spark-sql.ts";
import { reportError } from "../failures.ts";
import { activeFile, getState } from "../store.ts";
import { asOfFor, requestToSave } from "../timeline-view.ts";
import { download, downloadJson } from "./destinations.ts";
import { baseName } from "./rows.ts";

// What can be saved besides rows.

export type { SqlRequest };

const downloadText = (name: string, text: string, type: string): void => download(name, new Blob([text], { type }));

/** Works without the worker too, so that a recipe can be saved whatever went wrong. */
export async function saveRecipe(): Promise<void> {
  const { session, source } = activeFile()!;
  const request = requestToSave(activeFile()!);
  const recipe = await session.query("savedRecipe", request).catch(() => request.recipe);
  downloadText(
    `${baseName(source)}.recipe.json`,
    printRecipe(withContextFirst(recipe, request.context)),
    "application/json",
  );
}

export const saveSql = ({ job }: SqlRequest, sql: string): void =>
  downloadText(`${baseName(activeFile()!.source)}-${job}.sql`, sql, "text/plain");

export async function saveSummary(): Promise<void> {
  const { session, source } = activeFile()!;
  const text = await session.background
    .query("summaryFile", requestToSave(activeFile()!))
    .catch((error) => reportError(session, error));
  if (text) downloadText(`${baseName(source).replace(/\.summary$/, "")}.summary.json`, text, "application/json");
}

export interface ReportChoice {
  format: "html" | "json";
  ofAll: boolean;
  withValues: boolean;
}

/** Gives the saved file's name, or nothing when it failed or was cancelled. */
export async function saveReport(
  { format, ofAll, withValues }: ReportChoice,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { files: open, activeId } = getState();
  const files = open.filter(({ id, result }) => (ofAll ? !result.description.countedUnder : id === activeId));
  const reports: DataSetReport[] = [];
  for (const file of files) {
    const { session, source, metadata } = file;
    const args = {
      ...requestToSave(file),
      asOf: asOfFor(file),
      skipFailedSteps: true,
      name: source.name,
      metadata,
      withValues,
    };
    const report = await session.background
      .query("report", args, { signal })
      .catch((error) => reportError(session, error));
    if (!report) return undefined;
    reports.push(report);
  }
  const scorecard = scorecardOf(reports);
  const name = `${files.length === 1 ? baseName(files[0]!.source) : "data-sets"}-report.${format}`;
  if (format === "json") downloadJson(name, (await import("../../core/report/json.ts")).reportJson(scorecard));
  else downloadText(name, (await import("../../core/report/html.ts")).reportHtml(scorecard, new Date()), "text/html");
  return name;
}
