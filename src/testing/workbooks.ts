import { writeZip } from "../io/containers/zip-writer.ts";
import { encodeXml } from "../io/xlsx/escapes.ts";
import { memorySink } from "./bytes.ts";

export function partsOf(sheets, { strings = "", formats = [], properties = "", before = "", after = "" } = {}) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, at) => `<sheet name="${name}" q:id="r${at}"${name === "Secret" ? ' state="hidden"' : ""}/>`,
  );
  const targets = names.map(
    (_, at) => `<Relationship Id="r${at}" Type="strict/worksheet" Target="${at % 2 ? "/xl" : "../xl"}/s${at}.xml"/>`,
  );
  const codes = formats.map((code, at) =>
    code.length ? `<numFmt numFmtId="${200 + at}" formatCode="${encodeXml(code)}"/>` : "",
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${code.length ? 200 + at : code}"/>`);
  return {
    "xl/workbook.xml": [`<workbook><workbookPr ${properties}/><sheets>${listed.join("")}</sheets></workbook>`],
    "xl/_rels/workbook.xml.rels": [`<Relationships>${targets.join("")}</Relationships>`],
    "xl/sharedStrings.xml": [`<sst>${strings}</sst>`],
    "xl/styles.xml": [
      `<s><numFmts>${codes.join("")}</numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles.join("")}</cellXfs></s>`,
    ],
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/s${at}.xml`,
        [`<x:worksheet><dimension ref="A1"/>${before}<x:sheetData>${sheets[name]}</x:sheetData>${after}</x:worksheet>`],
      ]),
    ),
  };
}

export async function zipped(parts) {
  const sink = memorySink();
  await writeZip(parts, sink);
  return sink.bytes();
}

export const book = (sheets, options) => zipped(partsOf(sheets, options));
export const cell = (value) =>
  typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="str"><v>${value}</v></c>`;
export const grid = (...rows) => rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("");
