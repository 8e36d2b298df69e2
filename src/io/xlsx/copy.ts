import type { Warning } from "../../core/errors.ts";
import { readEdits } from "../edit-reader.ts";
import type { ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { extraCellCount } from "../../core/table/scan.ts";
import { type TextPieces, writeZip } from "../containers/zip-writer.ts";
import { type ByteSink, copyWhole } from "../source.ts";
import { CopiedStyles } from "./copied-styles.ts";
import { copiedSheet } from "./copy-sheet.ts";
import {
  attributesXml,
  contentXml,
  element,
  ElementBuilder,
  elementXml,
  readElements,
  type XmlElement,
  xmlPieces,
} from "./elements.ts";
import { copyLosses, isCopiedWhole } from "./losses.ts";
import { NewCells, sampleStorage } from "./new-cells.ts";
import type { Original } from "./original.ts";
import {
  DECLARATION,
  MAIN_NAMESPACE,
  OPTIONAL_PARTS,
  type OptionalPart,
  packageParts,
  SCHEMAS,
  SHEET_PATH,
} from "./package-parts.ts";
import { Placement } from "./placement.ts";
import type { Workbook } from "./workbook.ts";
import { checkLimit } from "./write.ts";

/** Strings keep their numbers. Those of dropped cells and other sheets are emptied, so their text does not linger. */
async function* copiedStrings({ archive, parts }: Workbook, used: Uint8Array, job: Job): AsyncGenerator<string> {
  let [xml, index] = [`${DECLARATION}<sst xmlns="${MAIN_NAMESPACE}">`, 0];
  const builder = new ElementBuilder((closed) => {
    if (closed.name === "si") xml += used[index++] ? elementXml(closed) : "<si><t/></si>";
    return closed.name === "si";
  });
  for await (const _ of xmlPieces(archive, parts.strings!, builder, job)) {
    const piece = xml;
    xml = "";
    yield piece;
  }
  yield "</sst>";
}

/** A theme's pictures are parts of their own, and only shapes use them. */
const withoutPictures = (own: XmlElement): XmlElement =>
  own.name === "blipFill" ? element("noFill") : { ...own, children: own.children.map(withoutPictures) };

/** Styles take colours and fonts from the theme. */
async function* copiedTheme({ archive, parts }: Workbook, job: Job): AsyncGenerator<string> {
  const theme = withoutPictures(await readElements(archive, parts.theme!, job));
  yield `${DECLARATION}<a:theme xmlns:a="${SCHEMAS}/drawingml/2006/main"${attributesXml(theme.attributes)}>${contentXml(theme, "a:")}</a:theme>`;
}

/** A workbook that nothing changes is copied byte for byte. Otherwise its table's cells are copied with their styles into a workbook of one sheet. */
export async function copyWorkbook(original: Original, plan: ExportPlan, sink: ByteSink, job: Job): Promise<Warning[]> {
  const { source, workbook, sheet } = original;
  if (isCopiedWhole(original, plan)) {
    await copyWhole(source, sink, job);
    return [];
  }
  const placement = await Placement.of(original, plan, job);
  const width = placement.firstAdded + plan.added.length + extraCellCount(plan.table);
  checkLimit("The sheet", placement.lines.length, "rows");
  checkLimit("The sheet", width, "columns");
  const styles = await CopiedStyles.of(workbook, job);
  const storage = await sampleStorage(original, plan, placement, job);
  const newCells = new NewCells(workbook, styles);
  const usedStrings = new Uint8Array(workbook.strings.count);
  const optional = new Map<OptionalPart, TextPieces>();
  if (workbook.parts.strings) optional.set("sharedStrings", copiedStrings(workbook, usedStrings, job));
  if (workbook.parts.theme) optional.set("theme", copiedTheme(workbook, job));
  await readEdits(plan.table, plan.editedColumns, (edits) =>
    writeZip(
      {
        ...packageParts(sheet.name, [...optional.keys()], workbook.is1904),
        // The sheet comes first, since it decides which styles and strings are needed.
        [SHEET_PATH]: copiedSheet({ original, plan, placement, width, edits, storage, newCells, usedStrings }, job),
        "xl/styles.xml": styles.xml(),
        ...Object.fromEntries([...optional].map(([type, pieces]) => [`xl/${OPTIONAL_PARTS[type]}`, pieces])),
      },
      sink,
    ),
  );
  return copyLosses(original, plan, job);
}
