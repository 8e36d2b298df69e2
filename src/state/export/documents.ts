import { withContextFirst } from "../../core/recipe/edit-contexts.ts";
import { printRecipe } from "../../core/recipe/print.ts";
import type { SqlRequest } from "../../worker/spark-sql.ts";
import { reportError } from "../failures.ts";
import { activeFile } from "../store.ts";
import { requestToSave } from "../timeline-view.ts";
import { download } from "./destinations.ts";
import { baseName } from "./rows.ts";

// What can be saved besides rows.

export type { SqlRequest };

export const downloadText = (name: string, text: string, type: string): void =>
  download(name, new Blob([text], { type }));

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
