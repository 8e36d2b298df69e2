import { proxy } from "comlink";
import { withContextFirst } from "../core/recipe/edit-contexts.ts";
import { printRecipe } from "../core/recipe/print.ts";
import type { ExportChoice } from "../engine/types.ts";
import type { ExportResult } from "../engine/types.ts";
import { formatForName, formatForNewTable, ownExtension } from "../io/output-format.ts";
import type { ExportTarget } from "../worker/service.ts";
import { askWorker } from "./ask-worker.ts";
import { type Destination, download, downloadDestination, saveAsDestination } from "./destinations.ts";
import { reportFailure } from "./opening.ts";
import { activeFile, draftOf, getState, type OpenFile, setState } from "./store.ts";

export interface Exported extends ExportResult {
  name: string;
}

let exportingFile: OpenFile | undefined;

export const baseName = (source: File): string => source.name.replace(/(\.[^.]{1,8})?(\.gz|\.zip)?$/i, "") || "data";

function exportName({ source, answer }: OpenFile, { part, format }: ExportChoice, label?: string): string {
  const extension =
    format !== "same" ? format : part === "changes" ? "csv" : ownExtension(source.name, answer.description.read);
  return `${baseName(source)}-${label ?? (part === "kept" ? "clean" : part)}.${extension}`;
}

/** Exports under the recipe as it is now; later edits do not reach it. Undefined when it failed or was cancelled. */
export async function exportRows(
  choice: ExportChoice,
  how: "download" | "save-as",
  label?: string,
): Promise<Exported | undefined> {
  const file = activeFile();
  if (!file || getState().exporting) return undefined;
  const { question } = draftOf(file);
  const suggested = exportName(file, choice, label);
  let destination: Destination | undefined;
  exportingFile = file;
  setState({ exporting: { task: "Writing", done: 0 } });
  try {
    destination = how === "download" ? downloadDestination(suggested) : await saveAsDestination(suggested, file.source);
    const { name, write } = destination;
    // An extension that was changed in the dialog is a choice of format.
    const keepsExtension = name.endsWith(suggested.slice(suggested.lastIndexOf(".")));
    const format = keepsExtension
      ? choice.format
      : choice.part === "changes"
        ? formatForNewTable(name)
        : formatForName(name, file.source.name, file.answer.description.read);
    const target: ExportTarget = {
      write,
      progress: (exporting) => void (getState().exporting && setState({ exporting })),
    };
    const result = await file.client.call((service) => service.export(question, { ...choice, format }, proxy(target)));
    await destination.finish();
    return { ...result, name };
  } catch (error) {
    await destination?.abandon().catch(() => undefined);
    reportFailure(file.id, error);
    return undefined;
  } finally {
    exportingFile = undefined;
    setState({ exporting: null });
  }
}

export const cancelExport = (): void => void askWorker(exportingFile, (service) => service.cancelExport());

/** Works without the worker too, so that a recipe can be saved whatever went wrong. */
export async function saveRecipe(): Promise<void> {
  const file = activeFile();
  if (!file) return;
  const { question } = draftOf(file);
  const recipe = (await askWorker(file, (service) => service.settledRecipe(question))) ?? question.recipe;
  download(
    `${baseName(file.source)}.recipe.json`,
    new Blob([printRecipe(withContextFirst(recipe, question.context))], { type: "application/json" }),
  );
}
