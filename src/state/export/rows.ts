import type { Warning } from "../../core/errors.ts";
import { isListing } from "../../engine/export/parts.ts";
import type { ExportChoice, ExportResult, Scores } from "../../engine/types.ts";
import { formatForName, formatForNewTable, ownExtension } from "../../io/output-format.ts";
import { reportError } from "../failures.ts";
import { activeFile, getState, type OpenFile, setState } from "../store.ts";
import { type Destination, downloadDestination, saveAsDestination } from "./destinations.ts";

export interface Exported extends ExportResult {
  name: string;
}

let running: AbortController | undefined;

export const baseName = (source: File): string =>
  source.name.replace(/([-_. ]*\*)?(\.[^.]{1,8})?(\.gz|\.zip)?$/i, "") || "data";

/** Says which steps an export leaves out because they cannot run. */
export const failedSteps = ({ warnings }: Scores): Warning[] => warnings.filter(({ code }) => code === "step-failed");

function exportName({ source, result }: OpenFile, { part, format }: ExportChoice, label?: string): string {
  const extension =
    format !== "same" ? format : isListing(part) ? "csv" : ownExtension(source.name, result.description.read);
  return `${baseName(source)}-${label ?? (part === "kept" ? "clean" : part)}.${extension}`;
}

/** Exports under the recipe as it is now; later edits do not reach it. Undefined when it failed or was cancelled. */
export async function exportRows(
  choice: ExportChoice,
  how: "download" | "save-as",
  { label, withoutSteps }: { label?: string; withoutSteps?: boolean } = {},
): Promise<Exported | undefined> {
  const file = activeFile();
  if (!file || getState().exporting) return undefined;
  const { recipe, context } = file.session.draft.request;
  const request = { recipe: withoutSteps ? { ...recipe, steps: [] } : recipe, context, skipFailedSteps: true };
  const suggested = exportName(file, choice, label);
  const { signal } = (running = new AbortController());
  let destination: Destination | undefined;
  setState({ exporting: { task: "Writing", done: 0 } });
  try {
    destination = how === "download" ? downloadDestination(suggested) : await saveAsDestination(suggested, file.source);
    const { name, write } = destination;
    // An extension that was changed in the dialog is a choice of format.
    const keepsExtension = name.endsWith(suggested.slice(suggested.lastIndexOf(".")));
    const format = keepsExtension
      ? choice.format
      : isListing(choice.part)
        ? formatForNewTable(name)
        : formatForName(name, file.source.name, file.result.description.read);
    const result = await file.session.query(
      "write",
      { ...request, ...choice, format },
      { signal, write, onProgress: (exporting) => setState({ exporting }) },
    );
    await destination.finish();
    return { ...result, name };
  } catch (error) {
    await destination?.abandon().catch(() => undefined);
    return reportError(file.session, error);
  } finally {
    setState({ exporting: null });
  }
}

export const cancelExport = (): void => running?.abort();
