import type { TablePart } from "../core/combine/line-up.ts";
import { partitionsOf } from "../core/combine/paths.ts";
import { looseName } from "../core/names.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { refusal } from "./sql.ts";

// Spark reads all the files of a table in one way, under one header.

export function refuseFileSettings({ read }: Recipe): void {
  if (read?.files) throw refusal("read.files", "It reads all files in one way. Leave that out, or run without Spark.");
}

/** For data whose columns Spark finds by their names. */
export function refuseAliases({ columns = [] }: Recipe): void {
  const aliased = columns.find(({ aliases }) => aliases?.length);
  if (aliased)
    throw refusal(
      `the aliases of the column "${aliased.name}"`,
      "It can only for CSV files on this machine. Leave them out, or run without Spark.",
    );
}

/** The names of the columns that the folders of these files give them, as `day=2024-03-01` does. */
export function folderColumns(paths: readonly string[]): string[] {
  const [first = [], ...others] = paths.map((path) => [...partitionsOf(path).keys()]);
  const other = others.findIndex((keys) => keys.join("/") !== first.join("/"));
  if (other >= 0)
    throw refusal(
      `folders that name different columns, as those of ${paths[0]} and ${paths[other + 1]} do`,
      "Run without Spark.",
    );
  const mixed = paths.find((path) => first.length > 0 && path.split("/").length > first.length + 1);
  if (mixed)
    throw refusal(
      `folders that name columns among folders that do not, as in ${mixed}`,
      "Give it one folder that holds only the former, or run without Spark.",
    );
  return first;
}

/** A file's own column wins over a folder's, and Spark can only take all the folders' columns or none. */
export function partitionsBeside(own: readonly string[], ofFolders: readonly string[]): string[] {
  const both = ofFolders.filter((name) => own.map(looseName).includes(looseName(name)));
  if (both.length === 0) return [...ofFolders];
  if (both.length === ofFolders.length) return [];
  throw refusal(`the column "${both[0]}" both in the files and in their folders' names`, "Run without Spark.");
}

const layoutOf = ({ read, headers }: TablePart): string => JSON.stringify([{ ...read, compression: null }, headers]);

/** For the page, whose SQL takes the table's columns for those of each file. */
export function refuseUnlike(files: readonly TablePart[]): void {
  const other = files.find((file) => layoutOf(file) !== layoutOf(files[0]!));
  if (other)
    throw refusal(
      `files that differ in their columns or in how they are saved, as ${files[0]!.name} and ${other.name} do`,
      "Export the combined table, and give Spark that.",
    );
}
