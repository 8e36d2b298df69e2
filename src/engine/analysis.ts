import { columnSettings } from "../core/gaps/rules.ts";
import { type Explanation, findExplanations } from "../core/groups/explanations.ts";
import { type Grouping, type GroupingRequest, groupRows, OTHER_VALUES } from "../core/groups/grouping.ts";
import type { Job, Progress } from "../core/job.ts";
import { declaredType } from "../core/metadata/declared.ts";
import { profileColumns, type Profiles } from "../core/profile/profile.ts";
import type { ColumnProfile } from "../core/profile/types.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { type Focus, focusedRows, rowsWhoseCell } from "../core/rows/focus.ts";
import type { RowSet } from "../core/rows/row-set.ts";
import type { GapIndex, Table } from "../core/table.ts";
import type { ColumnHints } from "../core/values/infer-reading.ts";
import { DAY_MS } from "../core/values/time-units.ts";
import { startJob } from "./job.ts";
import type { Subject } from "./subject.ts";

export const MOST_GROUPS = 50_000;
/** A column with more distinct values than this is no category, and is not searched for causes. */
const MOST_CATEGORIES = { text: 5000, integer: 200, number: 20, boolean: 20, date: 5000 };
/** Each searched column keeps a byte or two for every row. */
const SEARCHED = { cells: 40e6, fewestColumns: 4, mostColumns: 60 };

/** The passes over one table's values. They run in the background, and each result is kept. */
export class Analysis {
  readonly table: Table;
  private readonly onWork: ((progress: Progress | null) => void) | undefined;
  private readonly declared: Subject["declared"];
  private stopping = new AbortController();
  private running = 0;
  private heldUntil = 0;
  /** The last result of each kind. */
  private readonly kept = new Map<string, { key: string; result: Promise<unknown>; stop: AbortController }>();
  private readonly profiled = new Map<number, { key: string; profile: ColumnProfile }>();
  private categoryGroupings: readonly Grouping[] = [];

  constructor({ table, declared }: Subject, onWork?: (progress: Progress | null) => void) {
    this.declared = declared;
    this.table = table;
    this.onWork = onWork;
  }

  /** Cancels what is running. What has finished is kept. */
  stop(): void {
    this.stopping.abort();
    this.stopping = new AbortController();
  }

  holdFor(ms: number): void {
    this.heldUntil = performance.now() + ms;
  }

  /** Runs `work` unless the last of its kind had the same key. With `supersedes`, it cancels that one. */
  once<T>(kind: string, keyParts: unknown, work: (job: Job) => Promise<T>, supersedes = false): Promise<T> {
    const key = JSON.stringify(keyParts);
    if (this.kept.get(kind)?.key === key) return this.kept.get(kind)!.result as Promise<T>;
    if (supersedes) this.kept.get(kind)?.stop.abort();
    const stop = new AbortController();
    this.running++;
    const result = work(
      startJob(AbortSignal.any([this.stopping.signal, stop.signal]), this.onWork, () => this.heldUntil),
    );
    this.kept.set(kind, { key, result, stop });
    void result
      .catch(() => this.kept.get(kind)?.result === result && this.kept.delete(kind))
      .then(() => --this.running === 0 && this.onWork?.(null));
    return result;
  }

  profiles(recipe: Recipe, onInterim?: (profiles: Profiles) => void): Promise<Profiles> {
    return this.once("profiles", this.hintsOf(recipe), (job) =>
      this.profilesOf([...this.table.columns.keys()], recipe, job, onInterim),
    );
  }

  /** Reads only the columns that are not profiled yet, or whose type or date format has changed. */
  async profilesOf(
    columns: readonly number[],
    recipe: Recipe,
    job: Job,
    onInterim?: (profiles: Profiles) => void,
  ): Promise<Profiles> {
    const hints = this.hintsOf(recipe);
    const keyOf = (column: number): string => JSON.stringify(hints[column]);
    const known = columns.flatMap((column) =>
      this.profiled.get(column)?.key === keyOf(column) ? [[column, this.profiled.get(column)!.profile] as const] : [],
    );
    const stale = new Map(
      columns
        .filter((column) => this.profiled.get(column)?.key !== keyOf(column))
        .map((column) => [column, hints[column]!]),
    );
    const withKnown = (fresh: Profiles): Profiles => new Map([...known, ...fresh].toSorted(([a], [b]) => a - b));
    const fresh: Profiles =
      stale.size > 0
        ? await profileColumns(this.table, stale, job, onInterim && ((interim) => onInterim(withKnown(interim))))
        : new Map();
    for (const [column, profile] of fresh) this.profiled.set(column, { key: keyOf(column), profile });
    return withKnown(fresh);
  }

  /** The rows grouped by each column that looks like a category, and by the days of each date column. */
  async categories(recipe: Recipe): Promise<Grouping[]> {
    const { rowCount } = this.table;
    const candidates = [...(await this.profiles(recipe))].flatMap(([column, { reading, distinct, range }]) => {
      const byDay = reading.type === "date" && reading.dateFormat.endsWith("first");
      const groups = byDay && range ? Math.min(distinct, (range.max - range.min) / DAY_MS + 2) : distinct;
      return distinct > 1 && groups <= Math.min(MOST_CATEGORIES[reading.type], rowCount / 2)
        ? [{ column, byDay, groups }]
        : [];
    });
    const requests = candidates
      .toSorted((a, b) => a.groups - b.groups)
      .slice(0, Math.max(SEARCHED.fewestColumns, Math.min(SEARCHED.mostColumns, SEARCHED.cells / rowCount)))
      .map(({ column, byDay }): GroupingRequest => ({ column, byDay, mostGroups: MOST_CATEGORIES.text }));
    return this.once(
      "categories",
      requests,
      async (job) => (this.categoryGroupings = await groupRows(this.table, requests, job)),
    );
  }

  async explanations(recipe: Recipe): Promise<Explanation[]> {
    const groupings = await this.categories(recipe);
    const key = groupings.map(({ column, byDay }) => [column, byDay]);
    return this.once("explanations", key, (job) => findExplanations(this.table.index, groupings, job));
  }

  async grouping(column: number, byDay: boolean): Promise<Grouping> {
    const known = this.categoryGroupings.find(
      (each) => each.column === column && each.byDay === byDay && each.sizes[OTHER_VALUES] === 0,
    );
    return (
      known ??
      this.once(
        "grouping",
        [column, byDay],
        async (job) => (await groupRows(this.table, [{ column, byDay, mostGroups: MOST_GROUPS }], job))[0]!,
      )
    );
  }

  /** `index` may have more columns than the table: those that vanished. */
  async focused(focus: Focus, recipe: Recipe, index: GapIndex): Promise<RowSet> {
    const { group, cell } = focus;
    const reading = cell && (await this.profiles(recipe)).get(cell.column)!.reading;
    return this.once("focus", [focus, reading, index.patterns.columnCount], async (job) =>
      focusedRows(
        index,
        focus,
        group && (await this.grouping(group.column, group.byDay)),
        cell && (await rowsWhoseCell(this.table, cell, reading!, job)),
      ),
    );
  }

  private hintsOf(recipe: Recipe): ColumnHints[] {
    const { columns, read } = this.table;
    const settings = columnSettings(
      recipe,
      columns.map(({ name }) => name),
    );
    return columns.map((_, column) => ({
      decimal: read.decimal,
      type:
        settings.get(column)?.type ??
        (settings.get(column)?.dateFormat ? undefined : declaredType(this.declared.get(column))),
      dateFormat: settings.get(column)?.dateFormat,
    }));
  }
}
