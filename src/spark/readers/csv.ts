import { looseName } from "../../core/names.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { SparkSource } from "../source.ts";
import {
  alias,
  asPattern,
  demand,
  isHarmless,
  joined,
  listOf,
  literal,
  literals,
  options,
  SPACES,
  trimmed,
  view,
} from "../sql.ts";
import { field, fileColumns, fileOptions, type Reader, RECORDS } from "./reader.ts";

/** Spark puts a record here, as it is saved, when it has more or fewer cells than there are columns. */
const IRREGULAR = "lacuna_irregular_record";
const JAVA_CHARSETS: Record<string, string> = {
  "utf-16le": "x-UTF-16LE-BOM",
  "utf-16be": "UTF-16",
  shift_jis: "windows-31j",
  macintosh: "x-MacRoman",
};

function dialectOptions({ read, isSingleLine, columns }: SparkSource): Parameters<typeof options>[0] {
  const isWide = read.encoding.startsWith("utf-16");
  return {
    encoding: JAVA_CHARSETS[read.encoding] ?? read.encoding,
    sep: read.delimiter!.replaceAll("\\", "\\\\"),
    quote: read.quote!,
    escape: read.escape === "backslash" ? "\\" : read.quote!,
    multiLine: isWide || !(isSingleLine || read.quote === ""),
    ignoreLeadingWhiteSpace: read.skipSpaces,
    maxColumns: columns.length > 10_000 ? 2 * columns.length : undefined,
  };
}

/** The cells of an irregular record, with an x for each quoted stretch. */
function irregularCells({ read: { quote, escape, delimiter } }: SparkSource): string {
  const [mark, separator] = [asPattern(quote!), asPattern(delimiter!)];
  const inner = escape === "backslash" ? `[^${mark}\\\\]++|\\\\.` : `[^${mark}]++|${mark}${mark}`;
  const record = field([IRREGULAR]);
  const quoted = `(?s)(^|${separator}) *${mark}(?:${inner})*+${mark}`;
  return `split(${quote ? `regexp_replace(${record}, ${literal(quoted)}, '$1x')` : record}, ${literal(separator)})`;
}

function headerCheck(source: SparkSource, names: readonly string[], ids: readonly string[]): string[] {
  const found = ids.map((id) => `lower(${trimmed(`coalesce(${id}, '')`)})`);
  const same = `array(${found.join(", ")}) = array(${literals(names.map((name) => trimBlanks(looseName(name))))})`;
  return [
    `CREATE OR REPLACE TEMPORARY VIEW header (${ids.map((id) => `${id} STRING`).join(", ")}) USING csv ${options({ ...fileOptions(source), ...dialectOptions(source) })}`,
    `SELECT ${demand(same, literal("The header does not have the recipe's columns in the recipe's order."))} FROM (SELECT *, ${SPACES} FROM header LIMIT 1)`,
  ];
}

/** With `keepsCells`, a record that is longer than the header ends the job, since its last cells would be lost. */
export function csvReader(source: SparkSource, keepsCells: boolean): Reader {
  const { read } = source;
  const names = fileColumns(source).map(({ name }) => name);
  const checksHeaders = source.checksFiles === true && read.headerRows === 1;
  // Under their own names, Spark itself compares the header of every file.
  const byName = checksHeaders && names.every(isHarmless);
  const ids = names.map((name, column) => (byName ? name : alias("c", column, name)));
  const schema = listOf([...ids, IRREGULAR].map((id) => `${byName ? `\`${id}\`` : id} STRING`));
  const settings = {
    ...fileOptions(source),
    ...dialectOptions(source),
    header: read.headerRows === 1,
    enforceSchema: !byName,
    columnPruning: false,
    columnNameOfCorruptRecord: IRREGULAR,
  };
  const cells = "irregular_cells";
  const hasValue = joined(
    ids.map((id) => `${trimmed(field([id]))} <> ''`),
    "OR",
    "",
  );
  const isRow = read.keepEmptyRows ? `(coalesce(size(${cells}), 2) > 1 OR ${hasValue})` : `(${hasValue})`;
  const extras = `array_join(slice(${cells}, ${names.length + 1}, 100000), '')`;
  const fits = demand(
    `coalesce(${trimmed(extras)}, '') = ''`,
    literal("A row has more cells than the header, and Spark would lose them. Mend it, or run without Spark: "),
    `left(${field([IRREGULAR])}, 200)`,
  );
  return {
    statements: [
      `CREATE OR REPLACE TEMPORARY VIEW source (\n${schema}\n) USING csv ${options(settings)}`,
      ...(checksHeaders && !byName ? headerCheck(source, names, ids) : []),
      view("records", `SELECT *,\n  ${irregularCells(source)} AS ${cells}\nFROM (${RECORDS})`),
    ],
    from: `records\nWHERE ${keepsCells ? `${fits}\n  AND ` : ""}${isRow}`,
    cells: ids.map((id, column) => ({
      // Spark settles on one line end for a file, and leaves the CR of any other.
      text: column === ids.length - 1 ? `trim(TRAILING '\\r' FROM ${field([id])})` : field([id]),
      isAbsent: `size(${cells}) <= ${column}`,
    })),
  };
}
