import type { TablePart } from "../core/combine/line-up.ts";
import { partitionsOf } from "../core/combine/paths.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { refusal } from "./sql.ts";

// Spark reads all the files of a table in one way, under one header.

export function refuseCombining({ read, columns }: Recipe): void {
  const combining = (read?.sourceColumn && "read.sourceColumn") ?? (read?.files && "read.files");
  if (combining || columns?.some(({ aliases }) => aliases?.length))
    throw refusal(combining ?? "a column's aliases", "Leave that out, or run without Spark.");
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
  if (files.some(({ name }) => partitionsOf(name).size > 0))
    throw refusal("the columns of folders in this SQL", "Give the folder to the command, with --engine spark.");
}
