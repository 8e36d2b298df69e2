import { loggedTableMessage, partitionsOf } from "../core/combine/paths.ts";
import type { SparkSource } from "./source.ts";
import { asPattern, comment, demand, literal, literals, options, view } from "./sql.ts";

// What a job learns from the paths of its files.

const LOGS = [
  { name: "a Delta", files: "_delta_log", sign: "/_delta_log/" },
  { name: "a Hudi", files: ".hoodie/*.properties", sign: "/\\.hoodie/" },
  { name: "an Iceberg", files: "metadata/*.metadata.json*", sign: "/metadata/[^/]+\\.metadata\\.json(\\.gz)?$" },
];

/** The root, such as `s3a://bucket`, and then the name of each folder and file. */
function partsOf(location: string): string[] {
  const [, root = "", path = ""] = /^([a-z][a-z\d+.-]+:(?:\/\/[^/]*)?)?(.*)$/is.exec(location)!;
  const names = (path.match(/(?:\\.|\{[^}]*\}|[^/])+/gs) ?? []).filter((name) => name !== ".");
  return [root || (path.startsWith("/") ? "" : "."), ...names];
}

const isPattern = (name: string): boolean => /[*?[{]/.test(name.replace(/\\./gs, ""));
const unescaped = (name: string): string => name.replace(/\\(.)/gs, "$1");
const keyOf = (name: string): string | undefined => [...partitionsOf(`${name}/`).keys()][0];

/** The parts of a location up to the folder that files are named from, and those that pick among its files. */
function splitAtBase({ location, partitions = [], checksFiles }: SparkSource): [string[], string[]] {
  const parts = partsOf(location);
  const picks = (name: string): boolean =>
    isPattern(name) || (checksFiles === true && partitions.some((each) => each === keyOf(name)));
  const end = parts.findIndex((name, at) => at > 0 && picks(name));
  return end < 0 ? [parts, []] : [parts.slice(0, end), parts.slice(end)];
}

/** Without it, Spark takes no columns from the folders that a location names or matches. */
export function basePath(source: SparkSource): string | undefined {
  const [base, picking] = splitAtBase(source);
  return picking.length > 0 && source.partitions?.length ? `${unescaped(base.join("/"))}/` : undefined;
}

/** A file's name with its folders below the base, from an expression that gives its whole URI. */
function relativeName(source: SparkSource, uri: string): string {
  const [[root, ...names]] = splitAtBase(source);
  const base = unescaped(["", ...names.filter((name) => name !== ".."), ""].join("/"));
  const upToBase = root === "." && base === "/" ? "" : `.*?${asPattern(base)}|`;
  return `regexp_replace(${uri}, ${literal(`(?s)^(?:[^/]*//[^/]*+)?+(?:${upToBase}.*/)`)}, '')`;
}

/** The value of `read.sourceColumn`. */
export const fileNameSql = (source: SparkSource): string =>
  relativeName(source, "reflect('java.net.URLDecoder', 'decode', replace(input_file_name(), '+', '%2B'), 'UTF-8')");

/** A pattern for the source's files, and for the log of any table that they are a part of. */
function withLogs(source: SparkSource): string {
  const parts = partsOf(source.location);
  let top = splitAtBase(source)[0].length;
  while (top > 1 && keyOf(parts[top - 1]!) !== undefined) top--;
  if (top > 1 && parts[top - 1] === "data" && source.read.format === "parquet") top--;
  // Between braces, a comma would end the choice.
  const below = parts.slice(top).map((name) => `/${name.includes("{") ? name : name.replaceAll(",", "?")}`);
  const folders = Array.from({ length: below.length + 1 }, (_, depth) => below.slice(0, depth).join(""));
  const choices = [below.join(""), ...folders.flatMap((folder) => LOGS.map(({ files }) => `${folder}/${files}`))];
  // A bucket's name cannot be followed by a brace.
  if (top === 1) return `${parts[0]}/{${choices.map((choice) => choice.slice(1) || "[^_.]*").join(",")}}`;
  return `${parts.slice(0, top).join("/")}{${choices.join(",")}}`;
}

const FOLDERS_NAME = "The folders name the columns ";

/** The columns that the folders name, if a job stopped because it expected others. */
export function partitionsNamedIn(message: string): string[] | undefined {
  const [, list] = new RegExp(`${FOLDERS_NAME}(\\[.*?\\]), and`).exec(message) ?? [];
  return list === undefined ? undefined : (JSON.parse(list) as string[]);
}

/** Statements that stop a job which would read deleted rows, skip files or lose the columns of folders. */
export function fileChecks(source: SparkSource): string[] {
  const { location, partitions = [] } = source;
  const depth = splitAtBase(source)[1].length;
  const checks = [
    ...LOGS.map(({ name, sign }) =>
      demand(`count_if(path RLIKE ${literal(sign)}) = 0`, literal(loggedTableMessage(location, name))),
    ),
    demand(
      "max(skipped) IS NULL",
      literal("Spark would skip the files in the folder "),
      "max(skipped)",
      literal(". Give a pattern that matches them, such as FOLDER/*/*.csv."),
    ),
    demand(
      "min(keys) <=> max(keys)",
      literal("The files' folders do not all name the same columns: "),
      "to_json(min(keys))",
      "' and '",
      "to_json(max(keys))",
    ),
    demand(
      `coalesce(max(keys) = array(${literals(partitions)}), true)`,
      literal(FOLDERS_NAME),
      "to_json(max(keys))",
      literal(
        `, and the job expects ${JSON.stringify(partitions)}. List them in the recipe as read.detected.partitions, or run lacuna init on a sample with its folders.`,
      ),
    ),
  ];
  return [
    `CREATE OR REPLACE TEMPORARY VIEW files USING binaryFile ${options({ path: withLogs(source), recursiveFileLookup: true })}`,
    view(
      "file_folders",
      `SELECT path,
  transform(filter(folders, folder -> folder LIKE '_%=%'), folder -> substring_index(folder, '=', 1)) AS keys,
  array_min(filter(folders, (folder, place) -> place >= ${depth} AND folder NOT LIKE '_%=%')) AS skipped
FROM (SELECT path, regexp_extract_all(${relativeName(source, "path")}, '([^/]*)/') AS folders FROM files)
WHERE path NOT RLIKE '/_[^/=]*$'`,
    ),
    `${comment("Only the paths of the files are read here.")}\nSELECT CASE\n${checks.map((check) => `  WHEN NOT ${check} THEN false`).join("\n")}\nEND FROM file_folders`,
  ];
}
