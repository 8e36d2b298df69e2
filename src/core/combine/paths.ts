import { LacunaError, type Warning } from "../errors.ts";
import { listed, quoted } from "../wording.ts";

// Paths here are relative, and have `/` between their parts.

const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

/** What programs leave beside data: `_SUCCESS`, hidden files, the lock of an open workbook, the signals of `publish`. */
export const isSkippedName = (name: string): boolean =>
  /^(\.|~\$|_(?![^=]+=))|^(thumbs\.db|desktop\.ini)$|\.ready\.json$/i.test(name);

/** For a path inside a folder that is read as a table. */
export const isSkippedPath = (path: string): boolean => path.split("/").some(isSkippedName);

/** A file of an unknown kind may be a delivery, so only what is known to be none is listed. */
const NOT_DATA = [
  /(^|\/)(readme|licen[cs]e|changelog|notice)(\.(txt|text))?$/i,
  /(^|\/)(lacuna|datapackage|([^/]*[._ -])?recipe)\.json$/i,
  /\.(md|rst|pdf|docx?|odt|rtf|pptx?|html?|png|jpe?g|gif|svg|webp|py|ipynb|r|sh|sql|ya?ml|toml|crc|md5|sha\d+)$/i,
];

/** A file among the data that is plainly something else, such as a README or a picture. */
const isNotData = (path: string): boolean => NOT_DATA.some((pattern) => pattern.test(path));

/** Parts a folder's files into those to read and the others, which are named. Spark writes parts of no bytes. */
export function sortOut<T extends { name: string }>(
  files: readonly T[],
  sizeOf: (file: T) => number | undefined,
): { data: T[]; warnings: Warning[] } {
  const others = files.filter(({ name }) => isNotData(name));
  const empty = files.filter((file) => !isNotData(file.name) && sizeOf(file) === 0);
  const warning = (code: string, left: readonly T[], why: string): Warning[] =>
    left.length === 0
      ? []
      : [{ code, count: left.length, message: `Left out ${why}: ${listed(left.map(({ name }) => name))}.` }];
  const left = new Set([...others, ...empty]);
  return {
    data: files.filter((file) => !left.has(file)),
    warnings: [...warning("not-data", others, "as not data"), ...warning("empty-part", empty, "as empty")],
  };
}

const TABLE_FORMATS = [
  { name: "a Delta", sign: /(^|\/)_delta_log(\/|$)/ },
  { name: "a Hudi", sign: /(^|\/)\.hoodie(\/|$)/ },
  { name: "an Iceberg", sign: /(^|\/)metadata\/([^/]+\.metadata\.json(\.gz)?|version-hint\.text)$/ },
];

export const loggedTableMessage = (folder: string, format: string): string =>
  `${quoted(folder)} holds ${format} table. Its files also hold rows that were deleted or replaced, so they cannot ` +
  "be read as one table. Export it to Parquet first, or give its name in Spark's catalogue to the command's --table.";

/** Throws if a folder is, or holds, a table that a log describes. `paths` are all that it holds, skipped ones too. */
export function refuseLoggedTable(folder: string, paths: readonly string[]): void {
  const format = TABLE_FORMATS.find(({ sign }) => paths.some((path) => sign.test(path)));
  if (format) throw new LacunaError("table-format", loggedTableMessage(folder, format.name));
}

/** Hive escapes single ASCII characters, and Arrow the UTF-8 bytes of all others too. */
const unescaped = (text: string): string =>
  text.replaceAll(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });

/** The columns and values that folders such as `day=2024-03-01` give a file. */
export function partitionsOf(path: string): Map<string, string | null> {
  const pairs = path
    .split("/")
    .slice(0, -1)
    .flatMap((folder): [string, string | null][] => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
      return name === undefined ? [] : [[unescaped(name), value === NULL_PARTITION ? null : unescaped(value!)]];
    });
  return new Map(pairs);
}

const padded = (path: string): string => path.toLowerCase().replaceAll(/\d+/g, (digits) => digits.padStart(20, "0"));

/** The order of a folder's files: by name, with `part-2` before `part-10`, and the same in every locale. */
export function inPathOrder<T>(files: readonly T[], pathOf: (file: T) => string): T[] {
  return files
    .map((file) => ({ file, key: `${padded(pathOf(file))}\0${pathOf(file)}` }))
    .toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ file }) => file);
}

/** Whether a key of `read.files` names this file: by its whole path, or by the end of it. */
export const namesFile = (key: string, path: string): boolean =>
  path === key || path.endsWith(`/${key}`) || key.endsWith(`/${path}`);
