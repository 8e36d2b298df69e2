import { comparisonHtml } from "../../core/compare/html.ts";
import { bothSides, type Comparison, type Finding, type OldAndNew } from "../../core/compare/types.ts";
import type { Conversion } from "../../core/formats.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import { columnFinder } from "../../core/names.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { Focus } from "../../core/rows/focus.ts";
import type { RowChanges } from "../../engine/changes/row-changes.ts";
import type { Watch } from "../../engine/changes/sides.ts";
import { download, downloadDestination } from "../export/destinations.ts";
import { baseName } from "../export/rows.ts";
import { addChip, removeChips } from "../focus.ts";
import { showFile } from "../open-files.ts";
import { editRecipe } from "../recipe/edits.ts";
import { activeFile, changeRowOrder, fileById, fileLabel, getState, showMessage } from "../store.ts";
import { chooseFiles } from "./choice.ts";

type Ids = OldAndNew<number>;

const fileName = (ids: Ids, ending: string): string =>
  `${baseName(fileById(ids.old)!.source)}-to-${baseName(fileById(ids.new)!.source)}-${ending}`;

/** The other file's name for the column becomes an alias in the recipe on screen, whose weights and rules keep theirs. */
export function acceptRename(ids: Ids, rename: OldAndNew<string>): void {
  const [name, alias] = getState().activeId === ids.new ? [rename.new, rename.old] : [rename.old, rename.new];
  editRecipe((recipe) => {
    const { aliases = [] } = columnSettings(recipe, [name]).get(0) ?? {};
    return withColumnSettings(recipe, [name], new Map([[0, { aliases: [...aliases, alias] }]]));
  });
}

export const saveKey = (key: readonly string[]): void => editRecipe((recipe) => ({ ...recipe, key: [...key] }));

export interface FindingRows {
  id: number;
  focus: Focus;
  label: string;
}

/** The rows that a finding is about, and their file. A change of format or of distribution has none of its own. */
export function rowsOfFinding(ids: Ids, { kind, column: name, chart }: Finding): FindingRows | undefined {
  const id = kind === "new-values" ? ids.new : kind === "lost-values" ? ids.old : getState().activeId!;
  const { columns, countedUnder } = fileById(id)!.result.description;
  const column = columnFinder(columns.map((each) => each.name))(name ?? "");
  if (name === null || column === undefined || countedUnder) return undefined;
  if (kind === "new-values" || kind === "lost-values")
    return {
      id,
      label: name,
      focus: { condition: { column: columns[column]!.name, in: chart.bars.map(({ label }) => label) } },
    };
  if ((kind !== "missing" && kind !== "invalid") || chart.bars[0]![id === ids.new ? "new" : "old"] === 0)
    return undefined;
  return { id, label: `${name} is ${kind}`, focus: kind === "missing" ? { missing: [column] } : { invalid: column } };
}

export function showRowsOf(ids: Ids, { id, focus, label }: FindingRows): void {
  chooseFiles(fileById(ids.old)!, fileById(ids.new)!);
  if (id !== getState().activeId) showFile(id);
  removeChips();
  changeRowOrder({ show: "all", search: undefined });
  addChip(focus, label);
}

export function saveComparison(ids: Ids, comparison: Comparison, changes: RowChanges | undefined): void {
  const names = bothSides(ids, (id) => fileLabel(id));
  const page = comparisonHtml({ names, comparison, keyed: changes ?? null, made: new Date() });
  download(fileName(ids, "comparison.html"), new Blob([page], { type: "text/html" }));
}

export async function exportChanges(ids: Ids, changes: RowChanges, format: Conversion, watch: Watch): Promise<void> {
  const destination = downloadDestination(fileName(ids, `changes.${format}`));
  const escapeFormulas = activeFile()!.result.request.recipe.output?.escapeFormulas;
  const { writeChanges } = await import("../../engine/changes/changes-table.ts");
  const { warnings } = await writeChanges(changes, { format, escapeFormulas }, destination, watch);
  await destination.finish();
  if (warnings.length > 0)
    showMessage({ tone: "info", title: destination.name, text: warnings.map(({ message }) => message).join(" ") });
}
