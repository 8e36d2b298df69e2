import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { formatCount, listed, quoted } from "../../core/wording.ts";
import { OutputBuffer } from "../output-buffer.ts";
import type { ByteSource } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";
import { pathOf, ZipArchive, type ZipEntry } from "./zip-archive.ts";

/** Documents that are zips inside: a part that gives each away, what it is, and what to do. */
const FOREIGN: [RegExp, string, string][] = [
  [/^xl\/workbook\.bin$/i, "a binary Excel workbook (.xlsb)", "Save it as .xlsx or CSV."],
  [/^word\/document\d*\.xml$/i, "a Word document", "Copy its table into a spreadsheet, and save that as .xlsx or CSV."],
  [/^ppt\/presentation\.xml$/i, "a PowerPoint file", "Copy its table into a spreadsheet, and save that as CSV."],
  [/^content\.xml$/, "an OpenDocument file (such as .ods)", "Save it as .xlsx or CSV."],
  [/(^|\/)Index(\/Document\.iwa|\.zip)$/, "an Apple Numbers (or Pages) document", "Export it as .xlsx or CSV."],
];
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)/i;
const NEVER_A_TABLE = /\.(pdf|md|rst|rtf|docx?|odt|html?|xml|xsd|png|jpe?g|gif|svg|url|ya?ml)$/i;
const COMPANION =
  /(^|\/)((read[ _-]?me|licen[cs]e|copying|notice|changelog|citation)([ ._-][^/]*\.txt|\.txt|\.cff)?|datapackage\.json)$/i;

const namesOf = (entries: readonly ZipEntry[]): string => listed(entries.map((entry) => quoted(pathOf(entry))));

function refuseForeign({ entries }: ZipArchive): void {
  for (const [part, what, advice] of FOREIGN) {
    if (entries.some((entry) => part.test(pathOf(entry))))
      throw new LacunaError("unsupported-format", `The file is ${what}, which Lacuna does not read. ${advice}`);
  }
}

function onlyTable(files: readonly ZipEntry[]): ZipEntry {
  const tables = files.filter((entry) => !NEVER_A_TABLE.test(pathOf(entry)) && !COMPANION.test(pathOf(entry)));
  if (tables.length === 1) return tables[0]!;
  if (tables.length > 1) {
    const message = `The zip archive holds ${formatCount(tables.length)} files that may be tables: ${namesOf(tables)}. Unpack it and open one.`;
    throw new LacunaError("several-tables", message);
  }
  const found = files.length > 0 ? `holds no table, only ${namesOf(files)}` : "is empty";
  throw new LacunaError("no-table", `The zip archive ${found}. Open a CSV, JSON, Excel or Parquet file.`);
}

/** Tells a workbook from an archive, and unpacks an archive's one table. */
export async function openZip(
  source: ByteSource,
  makeSpool: SpoolMaker,
  job: Job,
): Promise<"workbook" | { source: ByteSource; warnings: Warning[] }> {
  const archive = await ZipArchive.open(source);
  if (archive.find("xl/workbook.xml")) return "workbook";
  refuseForeign(archive);
  if (archive.find("[Content_Types].xml") && archive.find("_rels/.rels")) return "workbook";

  const files = archive.entries.filter((entry) => !CLUTTER.test(pathOf(entry)));
  const table = onlyTable(files);
  const spool = await makeSpool();
  const out = new OutputBuffer(spool);
  await archive.stream(table, async (bytes, done) => {
    out.append(bytes);
    await out.flushIfFull();
    await job.checkpoint({ task: "Unpacking", done });
  });
  await out.close();

  const others = files.filter((entry) => entry !== table);
  const message = `Opened ${namesOf([table])} from the zip archive, and passed over ${namesOf(others)}.`;
  const warnings = others.length > 0 ? [{ code: "zip-entry", message, count: others.length }] : [];
  return { source: await spool.finish(), warnings };
}
