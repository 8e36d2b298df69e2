import type { OldAndNew } from "../../core/compare/types.ts";
import type { RowMatch } from "../../core/changes/match-rows.ts";
import type { KnownColumn } from "../../core/changes/shared-readings.ts";
import type { Warning } from "../../core/errors.ts";
import type { RowSet } from "../../core/rows/row-set.ts";
import type { Cell } from "../../core/table/table.ts";
import { plural } from "../../core/wording.ts";
import type { SideName, Sides } from "./sides.ts";

export type ChangeKind = "added" | "removed" | "changed";

interface ComparedColumn extends OldAndNew<KnownColumn> {
  /** The changed rows in which it differs, by their place among all the changed rows. */
  places: RowSet;
  count: number;
}

/** Some rows of one kind, from `start` up to `end`. */
export interface ChangeWindow {
  kind: ChangeKind;
  start: number;
  end: number;
  /** Only the changed rows in which this one of `columns` differs. */
  changedIn?: number | undefined;
  /** The places in `columns` to read. All, unless given. */
  columns?: readonly number[] | undefined;
  /** All the other windows will be read too. */
  isOneOfMany?: boolean;
}

export interface RowChange {
  /** Counted from 0 in each file that has the row. */
  rows: OldAndNew<number | undefined>;
  key: Cell[];
  /** The cells of the columns that were asked for. An added row has no old ones, and a removed row no new ones. */
  old?: Cell[] | undefined;
  new?: Cell[] | undefined;
  /** For each of those columns, whether a changed row differs in it. */
  differs: boolean[];
}

/** What `compareByKey` found. It holds row numbers, and reads cells from the two files when asked. */
export class RowChanges {
  /** As the new file names its columns. */
  readonly key: string[];
  readonly counts: Record<ChangeKind | "unchanged", number>;
  /** The rows that were left out, since every cell of their key is missing. */
  readonly keyless: OldAndNew<number>;
  /** The other columns that both files have, each with the number of rows in which it changed. */
  readonly columns: { column: string; changed: number }[];
  readonly warnings: Warning[];

  private readonly sides: Sides;
  private readonly keyColumns: OldAndNew<KnownColumn>[];
  private readonly values: ComparedColumn[];
  private readonly match: RowMatch;

  constructor(sides: Sides, key: OldAndNew<KnownColumn>[], values: ComparedColumn[], match: RowMatch) {
    [this.sides, this.keyColumns, this.values, this.match] = [sides, key, values, match];
    const { added, removed, changed, unchanged, keyless } = match;
    this.key = key.map((pair) => pair.new.name);
    this.counts = { added: added.length, removed: removed.length, changed: changed.new.length, unchanged };
    this.keyless = keyless;
    this.columns = values.map((pair) => ({ column: pair.new.name, changed: pair.count }));
    this.warnings = (["old", "new"] as const).flatMap((side) => {
      const count = keyless[side];
      const message = `${plural(count, "row")} of ${sides[side].name} ${count === 1 ? "has no key, and was" : "have no key, and were"} not compared.`;
      return count > 0 ? { code: "no-key", message, count } : [];
    });
  }

  async window(window: ChangeWindow, signal?: AbortSignal): Promise<RowChange[]> {
    const { kind, isOneOfMany, columns = [...this.values.keys()] } = window;
    const values = columns.map((column) => this.values[column]!);
    const places = this.placesIn(window);
    const { added, removed, changed } = this.match;
    const lists: Partial<OldAndNew<Int32Array>> = { added: { new: added }, removed: { old: removed }, changed }[kind];
    const read = (side: SideName): Promise<Cell[][]> | undefined => {
      const { engine, request } = this.sides[side];
      const rows = lists[side] && places.map((place) => lists[side]![place]!);
      const wanted = [...this.keyColumns, ...values].map((pair) => pair[side].column);
      return rows && engine.query("fileCells", { ...request, rows, columns: wanted, isOneOfMany }, { signal });
    };
    const [olds, news] = await Promise.all([read("old"), read("new")]);
    return places.map((place, at) => ({
      rows: { old: lists.old?.[place], new: lists.new?.[place] },
      key: (news ?? olds)![at]!.slice(0, this.key.length),
      old: olds?.[at]!.slice(this.key.length),
      new: news?.[at]!.slice(this.key.length),
      differs: values.map((value) => kind === "changed" && value.places.has(place)),
    }));
  }

  private placesIn({ kind, start, end, changedIn }: ChangeWindow): number[] {
    if (kind !== "changed" || changedIn === undefined)
      return Array.from({ length: Math.min(end, this.counts[kind]) - start }, (_, at) => start + at);
    const places: number[] = [];
    let seen = 0;
    this.values[changedIn]!.places.forEach((place) => seen++ >= start && seen <= end && places.push(place));
    return places;
  }
}
