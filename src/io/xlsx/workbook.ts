import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { quoted } from "../../core/wording.ts";
import { ZipArchive, type ZipEntry } from "../containers/zip-archive.ts";
import type { ByteSource } from "../source.ts";
import { decodeOffice, decodeXml } from "./escapes.ts";
import { builtInFormat, type NumberFormat, parseFormat } from "./number-format.ts";
import { SharedStrings } from "./shared-strings.ts";
import { type Attributes, damagedWorkbook, readXml } from "./xml.ts";

/** The most sheets, relationships or styles that a part may list. Excel allows 65,490 styles. */
const MOST_LISTED = 500_000;

export interface Sheet {
  name: string;
  isVisible: boolean;
  part: ZipEntry;
}

/** All that is needed to read any sheet. */
export interface Workbook {
  archive: ZipArchive;
  /** The sheets that hold cells. Those that are only a chart are left out. */
  sheets: Sheet[];
  is1904: boolean;
  /** The number format of each style, by a cell's style number. */
  formats: NumberFormat[];
  strings: SharedStrings;
  parts: Record<"styles" | "strings" | "theme", ZipEntry | undefined>;
  /** The name of every sheet, charts included. */
  sheetNames: string[];
  /** The named ranges, print areas and filter ranges. */
  definedNames: string[];
  relationships: Relationship[];
}

interface Relationship {
  id: string | undefined;
  type: string;
  path: string;
}

/** The attributes of the elements that are wanted, each named as "parent/child". */
async function elementsOf<Name extends string>(
  archive: ZipArchive,
  path: string | undefined,
  wanted: Name[],
  job: Job,
): Promise<Record<Name, Attributes[]>> {
  const found = new Map<string, Attributes[]>(wanted.map((name) => [name, []]));
  const parents: string[] = [];
  const open = (name: string, attributes: () => Attributes): void => {
    const count = found.get(`${parents.at(-1)}/${name}`)?.push(attributes()) ?? 0;
    if (count > MOST_LISTED) throw damagedWorkbook(`${quoted(path!)} lists more than half a million items`);
    parents.push(name);
  };
  const part = path && archive.find(path);
  if (part) await readXml(archive, part, { open, close: () => void parents.pop() }, job);
  return Object.fromEntries(found) as Record<Name, Attributes[]>;
}

function resolved(folder: string, target: string): string {
  const steps: string[] = [];
  for (const step of (/^[/\\]/.test(target) ? target : folder + target).split(/[/\\]/)) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

export async function relationshipsOf(archive: ZipArchive, path: string, job: Job): Promise<Relationship[]> {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const list = `${folder}_rels/${path.slice(folder.length)}.rels`;
  const found = await elementsOf(archive, list, ["Relationships/Relationship"], job);
  return found["Relationships/Relationship"].map(({ Id, Type = "", Target = "" }) => ({
    id: Id,
    type: Type.slice(Type.lastIndexOf("/") + 1),
    path: resolved(folder, decodeXml(Target)),
  }));
}

const pathOfType = (relationships: Relationship[], wanted: string): string | undefined =>
  relationships.find(({ type }) => type === wanted)?.path;

async function readFormats(archive: ZipArchive, path: string, job: Job): Promise<NumberFormat[]> {
  const found = await elementsOf(archive, path, ["numFmts/numFmt", "cellXfs/xf"], job);
  const defined = new Map(
    found["numFmts/numFmt"].map(({ numFmtId, formatCode = "" }) => [numFmtId, parseFormat(decodeXml(formatCode))]),
  );
  return found["cellXfs/xf"].map(({ numFmtId }) => defined.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
}

const nameOf = ({ name = "" }: Attributes): string => decodeOffice(decodeXml(name));

function sheetsOf(archive: ZipArchive, listed: Attributes[], relationships: Relationship[]): Sheet[] {
  const byId = new Map(relationships.map((relationship) => [relationship.id, relationship]));
  const parts = new Set<ZipEntry>();
  return listed.flatMap((attributes) => {
    const name = nameOf(attributes);
    const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
    const relationship = byId.get(id);
    // Old macro modules are listed with an empty id.
    if (id === "" || (relationship && relationship.type !== "worksheet")) return [];
    const part = relationship && archive.find(relationship.path);
    if (!part || parts.has(part)) throw damagedWorkbook(`the cells of sheet ${quoted(name)} are not in the file`);
    parts.add(part);
    return [{ name, part, isVisible: !/hidden/i.test(attributes["state"] ?? "") }];
  });
}

export async function readWorkbook(source: ByteSource, job: Job): Promise<Workbook> {
  const archive = await ZipArchive.open(source);
  const path = pathOfType(await relationshipsOf(archive, "", job), "officeDocument") ?? "xl/workbook.xml";
  const relationships = await relationshipsOf(archive, path, job);
  const found = await elementsOf(
    archive,
    path,
    ["sheets/sheet", "workbook/workbookPr", "definedNames/definedName"],
    job,
  );
  const sheets = sheetsOf(archive, found["sheets/sheet"], relationships);
  if (sheets.length === 0)
    throw new LacunaError("no-table", "The file is an Office document with no sheet of cells. Save the table as CSV.");

  const strings = new SharedStrings();
  const stringsPart = archive.find(pathOfType(relationships, "sharedStrings") ?? "xl/sharedStrings.xml");
  if (stringsPart) await readXml(archive, stringsPart, strings, job);
  const stylesPath = pathOfType(relationships, "styles") ?? "xl/styles.xml";
  return {
    archive,
    sheets,
    strings,
    is1904: /^(1|true)$/.test(found["workbook/workbookPr"][0]?.["date1904"] ?? ""),
    formats: await readFormats(archive, stylesPath, job),
    parts: {
      styles: archive.find(stylesPath),
      strings: stringsPart,
      theme: archive.find(pathOfType(relationships, "theme") ?? ""),
    },
    sheetNames: found["sheets/sheet"].map(nameOf),
    definedNames: found["definedNames/definedName"].map(nameOf),
    relationships,
  };
}
