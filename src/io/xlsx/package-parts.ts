import { shortened } from "../../core/wording.ts";
import { encodeText, encodeXml } from "./escapes.ts";

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SCHEMAS = "http://schemas.openxmlformats.org";
export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = "application/vnd.openxmlformats";

export const SHEET_PATH = "xl/worksheets/sheet1.xml";
export const HEADER_STYLE = 1;
const FIRST_FORMAT_STYLE = 2;
export const FIRST_CUSTOM_FORMAT = 164;

const relationships = (targets: Record<string, string>): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

const override = (path: string, type: string): string =>
  `<Override PartName="/${path}" ContentType="${CONTENT_TYPE}-officedocument.${type === "theme" ? "" : "spreadsheetml."}${type}+xml"/>`;

/** The parts that a workbook can do without, by the type of their relationship. Paths start from `xl/`. */
export const OPTIONAL_PARTS = { sharedStrings: "sharedStrings.xml", theme: "theme/theme1.xml" };
export type OptionalPart = keyof typeof OPTIONAL_PARTS;

/** Excel repairs a workbook whose sheet has any other name. */
const allowedName = (name: string): string => shortened(name, 31).replace(/[\0-\x1F\\/?*:[\]]|^'|'$/g, "_") || "Data";

/** The parts that make one sheet a workbook. */
export function packageParts(
  sheetName: string,
  optional: readonly OptionalPart[] = [],
  is1904 = false,
): Record<string, string[]> {
  const targets = Object.fromEntries(optional.map((type) => [type, OPTIONAL_PARTS[type]]));
  return {
    "[Content_Types].xml": [
      DECLARATION,
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      `<Default Extension="rels" ContentType="${CONTENT_TYPE}-package.relationships+xml"/>`,
      '<Default Extension="xml" ContentType="application/xml"/>',
      override("xl/workbook.xml", "sheet.main"),
      override(SHEET_PATH, "worksheet"),
      override("xl/styles.xml", "styles"),
      ...optional.map((type) => override(`xl/${OPTIONAL_PARTS[type]}`, type)),
      "</Types>",
    ],
    "_rels/.rels": [DECLARATION, relationships({ officeDocument: "xl/workbook.xml" })],
    "xl/workbook.xml": [
      DECLARATION,
      `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">`,
      `${is1904 ? '<workbookPr date1904="1"/>' : ""}<bookViews><workbookView/></bookViews>`,
      `<sheets><sheet name="${encodeText(allowedName(sheetName))}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    ],
    "xl/_rels/workbook.xml.rels": [
      DECLARATION,
      relationships({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml", ...targets }),
    ],
  };
}

/** Gives each number format a style as cells ask for it. */
export class Styles {
  private readonly byCode = new Map<string, number>();

  of(code: string): number {
    if (!this.byCode.has(code)) this.byCode.set(code, FIRST_FORMAT_STYLE + this.byCode.size);
    return this.byCode.get(code)!;
  }

  /** Lazy, since it is complete only when the sheet is. */
  *xml(): Generator<string> {
    const codes = [...this.byCode.keys()];
    const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
    const style = (format: number, fontId: number, more: string): string =>
      `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0"${more}/>`;
    const formats = codes.map(
      (code, at) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + at}" formatCode="${encodeXml(code)}"/>`,
    );
    yield [
      `${DECLARATION}<styleSheet xmlns="${MAIN_NAMESPACE}">`,
      codes.length > 0 ? `<numFmts count="${codes.length}">${formats.join("")}</numFmts>` : "",
      `<fonts count="2">${font("")}${font("<b/>")}</fonts>`,
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
      `<cellStyleXfs count="1">${style(0, 0, "")}</cellStyleXfs>`,
      `<cellXfs count="${FIRST_FORMAT_STYLE + codes.length}">`,
      style(0, 0, ' xfId="0"'),
      style(0, 1, ' xfId="0" applyFont="1"'),
      ...codes.map((_, at) => style(FIRST_CUSTOM_FORMAT + at, 0, ' xfId="0" applyNumberFormat="1"')),
      '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    ].join("");
  }
}
