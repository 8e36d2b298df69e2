import { addTo } from "../collections.ts";
import { looseName } from "../names.ts";
import type { ReadInfo } from "../read-settings.ts";
import type { Recipe } from "../recipe/schema.ts";
import { likelyRenames, type Rename } from "./renames.ts";

/** One of the files of a table. Its rows follow each other there. */
export interface TablePart {
  /** With any folders, such as `day=2024-03-01/part-0.parquet`. */
  name: string;
  bytes: number;
  firstRow: number;
  rows: number;
  read: ReadInfo;
  /** For each column of the table, the name that it has in this file, or null where the file lacks it. */
  headers: (string | null)[];
}

/** Gives the columns of one file after another their places in one table. */
export class ColumnJoiner {
  readonly names: string[] = [];
  private readonly exact = new Map<string, number>();
  private readonly loose = new Map<string, number[]>();
  /** The recipe's name for each alias, by the alias's loose name. */
  private readonly aliased: Map<string, string>;

  constructor({ columns = [] }: Pick<Recipe, "columns">) {
    this.aliased = new Map(columns.flatMap(({ name, aliases = [] }) => aliases.map((each) => [looseName(each), name])));
  }

  /** What a file's columns are called once aliases are applied. A file that has the name itself keeps both columns. */
  unaliased(header: readonly string[]): string[] {
    const taken = new Set(header.map(looseName));
    return header.map((own) => {
      const name = this.aliased.get(looseName(own));
      if (name === undefined || taken.has(looseName(name))) return own;
      taken.add(looseName(name));
      return name;
    });
  }

  /** The place of each of a file's columns: by exact name, else by loose name, else a new one at the right. */
  place(header: readonly string[]): number[] {
    const names = this.unaliased(header);
    const exact = names.map((name) => this.exact.get(name));
    const taken = new Set(exact);
    return names.map((name, at) => {
      const place = exact[at] ?? this.loose.get(looseName(name))?.find((each) => !taken.has(each)) ?? this.add(name);
      taken.add(place);
      return place;
    });
  }

  private add(name: string): number {
    const place = this.names.push(name) - 1;
    this.exact.set(name, place);
    addTo(this.loose, looseName(name), place);
    return place;
  }
}

/** Columns that no file has both of, and whose names are alike. `to` is the one that came later. */
export function renamesAmong(names: readonly string[], parts: readonly Pick<TablePart, "headers">[]): Rename[] {
  const shapes = [...new Set(parts.map(({ headers }) => headers.map((each) => Number(each !== null)).join("")))];
  const partial = new Map(
    names.flatMap((name, column) => (shapes.some((shape) => shape[column] === "0") ? [[name, column]] : [])),
  );
  return likelyRenames([...partial.keys()], [...partial.keys()], (from, to) => {
    const [earlier, later] = [partial.get(from)!, partial.get(to)!];
    return earlier < later && shapes.every((shape) => shape[earlier] === "0" || shape[later] === "0");
  });
}
