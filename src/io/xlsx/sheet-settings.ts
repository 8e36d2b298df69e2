import type { AddedColumn } from "../../core/export/plan.ts";
import { attributesXml, childOf, element, elementXml, type XmlElement } from "./elements.ts";
import { EXCEL_LIMITS } from "./write.ts";
import type { Placement } from "./placement.ts";
import { columnLetters } from "./references.ts";
import type { Attributes } from "./xml.ts";

/** In the order that the format demands. */
const PRINT_SETTINGS = ["printOptions", "pageMargins", "pageSetup", "headerFooter"];
/** The elements around a sheet's rows that a copy keeps. */
export const SETTINGS = new Set(["sheetPr", "sheetViews", "sheetFormatPr", "cols", ...PRINT_SETTINGS]);

function frozenPane(pane: Attributes | undefined, placement: Placement): XmlElement[] {
  if (!pane?.["state"]?.startsWith("frozen")) return [];
  const columns = placement.keptBefore(Number(pane["xSplit"]) || 0);
  const lines = placement.linesThrough(Number(pane["ySplit"]) || 0);
  if (columns === 0 && lines === 0) return [];
  return [
    element("pane", {
      xSplit: columns > 0 ? String(columns) : undefined,
      ySplit: lines > 0 ? String(lines) : undefined,
      topLeftCell: `${columnLetters(columns)}${lines + 1}`,
      activePane: lines === 0 ? "topRight" : columns === 0 ? "bottomLeft" : "bottomRight",
      state: "frozen",
    }),
  ];
}

function viewXml(view: XmlElement | undefined, placement: Placement): string {
  if (!view) return "";
  const attributes = { ...view.attributes, topLeftCell: undefined, workbookViewId: "0" };
  const pane = frozenPane(childOf(view, "pane")?.attributes, placement);
  return `<sheetViews>${elementXml(element("sheetView", attributes, pane))}</sheetViews>`;
}

/** Widths, styles and hidden state follow their columns. One range may reach over the place of the added ones. */
function columnsXml(sheet: XmlElement, placement: Placement, added: readonly AddedColumn[]): string {
  const { tableEnd, firstAdded } = placement;
  const range = (start: number, end: number, attributes: Attributes): string =>
    start < Math.min(end, EXCEL_LIMITS.columns)
      ? `<col min="${start + 1}" max="${Math.min(end, EXCEL_LIMITS.columns)}"${attributesXml(attributes)}/>`
      : "";
  const own = sheet.children.flatMap(({ name, children }) => (name === "cols" ? children : []));
  const between = (from: number, to: number, shift: number): string[] =>
    own.map(({ attributes: { min, max, ...attributes } }) => {
      const [start, end] = [Math.max(from, Number(min) - 1), Math.min(to, Number(max))];
      return range(placement.keptBefore(start) + shift, placement.keptBefore(end) + shift, attributes);
    });
  const xml = [
    ...between(0, tableEnd, 0),
    ...added.map(({ name }, at) =>
      range(firstAdded + at, firstAdded + at + 1, {
        width: String(Math.min(Math.max(name.length, 8), 40) + 2),
        customWidth: "1",
      }),
    ),
    ...between(tableEnd, Infinity, added.length),
  ].join("");
  return xml && `<cols>${xml}</cols>`;
}

/** What stands before the rows, moved with the rows and columns. */
export function settingsXml(
  sheet: XmlElement,
  placement: Placement,
  added: readonly AddedColumn[],
  width: number,
): string {
  const properties = childOf(sheet, "sheetPr");
  return [
    // Its attributes are about macros and filters.
    elementXml(properties && element("sheetPr", {}, properties.children)),
    `<dimension ref="A1:${columnLetters(width - 1)}${Math.max(1, placement.lines.length)}"/>`,
    viewXml(childOf(childOf(sheet, "sheetViews"), "sheetView"), placement),
    elementXml(childOf(sheet, "sheetFormatPr")),
    columnsXml(sheet, placement, added),
  ].join("");
}

export const printSettingsXml = (sheet: XmlElement): string =>
  PRINT_SETTINGS.map((name) => elementXml(childOf(sheet, name))).join("");
