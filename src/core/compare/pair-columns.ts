import { byColumn } from "../names.ts";
import { bothSides, type Digest, type OldAndNew } from "./types.ts";

/** The places of the names that both sides have, in the order of the new side. They match as a recipe's names do. */
export function pairColumns(names: OldAndNew<readonly string[]>): OldAndNew<number>[] {
  const oldPlaces = byColumn(
    names.new,
    names.old.map((name, place) => [name, place] as const),
  );
  return Array.from(oldPlaces, ([place, old]) => ({ old, new: place })).toSorted((a, b) => a.new - b.new);
}

/** The columns that each file has, without those that only the recipe expects. */
export const namesInFiles = (digests: OldAndNew<Digest>): OldAndNew<string[]> =>
  bothSides(digests, ({ columns }) => columns.flatMap(({ name, isInFile }) => (isInFile ? name : [])));
