import type { Assessment } from "../../core/report/assessment.ts";
import type { DataSetReport } from "../../core/report/report.ts";
import { reportError } from "../failures.ts";
import { getState, type OpenFile } from "../store.ts";
import { asOfFor, requestToSave } from "../timeline-view.ts";
import { downloadJson } from "./destinations.ts";
import { downloadText } from "./documents.ts";
import { baseName } from "./rows.ts";

export interface ReportChoice {
  format: "html" | "json";
  ofAll: boolean;
  afterSteps: boolean;
  openData: boolean;
  withValues: boolean;
}

export const reportedFiles = ({ files, activeId }: ReturnType<typeof getState>, ofAll: boolean): OpenFile[] =>
  files.filter(({ id }) => ofAll || id === activeId);

/** Gives the saved file's name, or nothing when it failed or was cancelled. */
export async function saveReport(
  { format, ofAll, afterSteps, openData, withValues }: ReportChoice,
  signal: AbortSignal,
): Promise<string | undefined> {
  const files = reportedFiles(getState(), ofAll);
  const assessments: Assessment[] = [];
  const cards: DataSetReport[] = [];
  for (const file of files) {
    const { session, source, metadata, result } = file;
    const hasRows = !result.description.countedUnder;
    const args = { asOf: asOfFor(file), skipFailedSteps: true, name: source.name, metadata, withValues };
    try {
      // Not `requestToSave`: a look at the Timeline must not change the verdict.
      const own = { ...session.draft.request, ...args, afterSteps, openData: openData && hasRows };
      assessments.push(await session.background.query("assessment", own, { signal }));
      if (format === "json" && hasRows)
        cards.push(await session.background.query("report", { ...requestToSave(file), ...args }, { signal }));
    } catch (error) {
      reportError(session, error);
      return undefined;
    }
  }
  const [{ reportHtml }, { savedJson }] = await Promise.all([
    import("../../core/report/html.ts"),
    import("../../core/report/json.ts"),
  ]);
  if (signal.aborted) return undefined;
  const name = `${files.length === 1 ? baseName(files[0]!.source) : "data-sets"}-report.${format}`;
  if (format === "json") downloadJson(name, savedJson(assessments, cards));
  else downloadText(name, reportHtml(assessments, new Date()), "text/html");
  return name;
}
