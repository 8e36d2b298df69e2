import type { Warning } from "../../core/errors.ts";
import { changesNothing, type ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import { pathOf } from "../containers/zip-archive.ts";
import { sortMerges } from "./header-merges.ts";
import type { Original } from "./original.ts";
import { relationshipsOf } from "./workbook.ts";

/** What a copy does not keep, and the names of the elements or types of the relationships that give it away. */
const FEATURES: Record<string, string[]> = {
  charts: ["chart", "chartEx"],
  pictures: ["image", "picture", "rdRichValue"],
  comments: ["comments", "threadedComment"],
  "pivot tables": ["pivotTable"],
  "Excel tables with their banding": ["tablePart"],
  "conditional formatting": ["conditionalFormatting"],
  "data validation": ["dataValidation"],
  hyperlinks: ["hyperlink"],
  filters: ["autoFilter"],
  sparklines: ["sparklineGroup"],
  "controls and embedded objects": ["control", "oleObject", "featurePropertyBag"],
  "sheet protection": ["sheetProtection"],
  "page breaks": ["brk"],
  macros: ["vbaProject"],
  "links to other data": ["externalLink", "connections"],
};

/** A table of one column also ends before any blank rows, which are no loss. */
const skipsFooter = ({ layout: { body, read }, spooled }: Original): boolean =>
  read.skipFooterRows > 0 || (body.columnCount > 1 && body.end < spooled.cells.end);

export const isCopiedWhole = (original: Original, plan: ExportPlan): boolean =>
  changesNothing(plan) &&
  plan.table.read.skipRows === 0 &&
  !skipsFooter(original) &&
  !plan.table.warnings.some(({ code }) => code === "empty-rows");

async function featuresOf({ workbook, sheet, spooled }: Original, job: Job): Promise<string[]> {
  const own = await relationshipsOf(workbook.archive, pathOf(sheet.part), job);
  const drawing = own.find(({ type }) => type === "drawing");
  const drawn = drawing ? await relationshipsOf(workbook.archive, drawing.path, job) : [];
  const signs = new Set([
    ...spooled.elements,
    ...[...workbook.relationships, ...own, ...drawn].map(({ type }) => type),
  ]);
  const { definedNames } = workbook;
  return [
    ...Object.keys(FEATURES).filter((feature) => FEATURES[feature]!.some((sign) => signs.has(sign))),
    ...(drawing && drawn.length === 0 ? ["shapes"] : []),
    ...(definedNames.some((name) => !name.startsWith("_xl")) ? ["named ranges"] : []),
    ...(definedNames.some((name) => name.startsWith("_xlnm.Print_")) ? ["print areas and titles"] : []),
  ];
}

/** Names what this workbook has that an export of the plan will not have. It reads no cells. */
export async function copyLosses(original: Original, plan: ExportPlan, job: Job): Promise<Warning[]> {
  if (isCopiedWhole(original, plan)) return [];
  const { workbook, sheet, spooled } = original;
  const others = workbook.sheetNames.filter((name) => name !== sheet.name);
  const { skipRows } = plan.table.read;
  const { inRows } = sortMerges(original);
  const losses = [
    others.length > 0 && `${plural(others.length, "other sheet")} (${listed(others.map(quoted))})`,
    spooled.formulas > 0 && `${plural(spooled.formulas, "formula")} (saved results stay, and are not calculated again)`,
    inRows > 0 && `the merging of ${plural(inRows, "range")} of cells`,
    skipRows > 0 && `${plural(skipRows, "row")} above the table`,
    skipsFooter(original) && "the rows below the table",
    ...(await featuresOf(original, job)),
  ].filter((loss) => loss !== false);
  if (losses.length === 0) return [];
  const message = `The exported workbook holds the table of sheet ${quoted(sheet.name)} with its cells' types and styles. It does not keep ${listed(losses, losses.length, losses.length)}.`;
  return [{ code: "workbook-rewritten", message }];
}
