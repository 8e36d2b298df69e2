import type { Warning } from "../errors.ts";
import { columnFinder } from "../names.ts";
import type { ColumnType } from "../values/types.ts";
import { listed, plural, quoted } from "../wording.ts";
import type { DeclaredColumn } from "./types.ts";

export interface DeclaredMatch {
  byColumn: Map<number, DeclaredColumn>;
  /** Declared, and not among the names. None when nothing matches, since the metadata is then another table's. */
  lacking: DeclaredColumn[];
}

/** Ties declared columns to a file's: by field names or by display names, whichever the file uses more. */
export function matchDeclared(declared: readonly DeclaredColumn[], names: readonly string[]): DeclaredMatch {
  const find = columnFinder(names);
  const hits = (key: "name" | "label"): number => declared.filter((each) => find(each[key]) !== undefined).length;
  const keys = hits("name") >= hits("label") ? (["name", "label"] as const) : (["label", "name"] as const);
  const byColumn = new Map<number, DeclaredColumn>();
  let lacking = [...declared];
  for (const key of keys) {
    lacking = lacking.filter((each) => {
      // A repeated display name has a suffix in the file.
      const column = [each[key], `${each[key]}_2`].map(find).find((at) => at !== undefined && !byColumn.has(at));
      const isRepeat = column !== undefined && column !== find(each[key]);
      if (column === undefined || (isRepeat && find(each[key]) === undefined)) return true;
      byColumn.set(column, each);
      return false;
    });
  }
  return { byColumn, lacking: byColumn.size > 0 || names.length === 0 ? lacking : [] };
}

export function declaredWarnings(declared: readonly DeclaredColumn[], { byColumn, lacking }: DeclaredMatch): Warning[] {
  if (declared.length > 0 && byColumn.size === 0) {
    const message =
      "The file has none of the columns that its metadata declares. Is it the metadata of another data set?";
    return [{ code: "metadata-mismatch", message }];
  }
  const names = listed(lacking.map(({ label }) => quoted(label)));
  const message = `The file lacks ${plural(lacking.length, "column")} that its metadata declares, which ${lacking.length === 1 ? "counts" : "count"} as missing in every row: ${names}.`;
  return lacking.length > 0 ? [{ code: "column-absent", message }] : [];
}

/** Portals declare many numbers and dates as text, so that type is left to be detected. */
export const declaredType = (column: DeclaredColumn | undefined): ColumnType | undefined =>
  column?.type === "text" ? undefined : column?.type;
