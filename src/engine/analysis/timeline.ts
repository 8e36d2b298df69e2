import { periodsBetween, readAsOf, Zone } from "../../core/audit/calendar.ts";
import { countPeriods, type PeriodTotals, totalsByPeriod } from "../../core/audit/count.ts";
import { judgePeriods } from "../../core/audit/judge.ts";
import { readRowCounts } from "../../core/audit/row-counts.ts";
import { readRowTimes, type RowTimes, SLOT_MS, UNDATED } from "../../core/audit/row-times.ts";
import { auditedColumn, type TimeColumns, timeColumnsOf } from "../../core/audit/time-columns.ts";
import type { Every, JudgedPeriod, Period } from "../../core/audit/types.ts";
import type { Warning } from "../../core/errors.ts";
import type { AuditSettings, Recipe } from "../../core/recipe/schema.ts";
import type { Focus } from "../../core/rows/focus.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import type { ScoredTable } from "../../core/score/scored-table.ts";
import { firstWhere } from "../../core/search.ts";
import { requireRows } from "../../core/steps/step.ts";
import { timesOfSummary } from "../../core/summary/build.ts";
import { checkPeriodsFit } from "../../core/summary/limits.ts";
import { columnNames } from "../../core/table/table.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { plural } from "../../core/wording.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { evaluateSource } from "../steps/evaluation.ts";
import type { BoundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";
import { profilesOf } from "./profiles.ts";

export interface Audit {
  undated: number;
  /** The feed's habits in words, such as "closed at weekends; grows 2% a week". Empty when it shows none. */
  learned: string;
  periods: JudgedPeriod[];
  warnings: Warning[];
}

export interface TimelineRequest extends Request {
  settings: AuditSettings;
}

interface TimesRequest {
  bound: BoundTable;
  /** Undefined for a summary, which brings its times. */
  columns: TimeColumns | undefined;
  zone: Zone;
  anchor?: number | undefined;
}

const timesKey = ({ bound, columns, zone, anchor }: TimesRequest): unknown => [
  bound.fileId,
  columns,
  zone.name,
  anchor,
];

const rowTimes = memoize({
  key: timesKey,
  keep: 1,
  compute: async (context, { bound: { file }, columns, zone, anchor }) =>
    file.source
      ? readRowTimes(file, columns!, zone, backgroundJobOf(context), anchor)
      : timesOfSummary(file.summary.times!),
});

const rowCounts = memoize({
  key: ({ bound, column }: { bound: BoundTable; column: number }) => [bound.id, column],
  keep: 1,
  async compute(context, { bound, column }) {
    const { reading } = (await profilesOf(context, bound, [column])).get(column)!;
    return readRowCounts(requireRows(bound.file, "A count column"), column, reading, backgroundJobOf(context));
  },
});

const periodTotals = memoize({
  key: (request: TimesRequest & { column: number; periods: Period[] }) => [
    timesKey(request),
    request.bound.id,
    request.column,
    request.periods[0],
  ],
  keep: 2,
  async compute(context, request) {
    const { bound, column, periods } = request;
    const { reading } = (await profilesOf(context, bound, [column])).get(column)!;
    const [table, times] = [requireRows(bound.file, "A column's totals"), await rowTimes(context, request)];
    return totalsByPeriod(table, column, reading, times, periods, backgroundJobOf(context));
  },
});

/** A table's rows over time. The file is read once for a time column and a zone, and never for a rule or a weight. */
export class Timeline {
  private readonly context: QueryContext;
  private readonly bound: BoundTable;
  private readonly recipe: Recipe;
  private readonly settings: AuditSettings;
  private readonly zone: Zone;

  constructor(context: QueryContext, bound: BoundTable, recipe: Recipe, settings: AuditSettings) {
    this.context = context;
    this.bound = bound;
    this.recipe = recipe;
    this.settings = settings;
    this.zone = new Zone(settings.timeZone);
  }

  /** `anchor` is an instant of the series, from which dates more than ten years off are strays. */
  async times(anchor?: number): Promise<RowTimes> {
    const request = { ...this.timesRequest(), anchor };
    const counts = await this.counts();
    const times = await rowTimes(this.context, request);
    return counts ? { ...times, counts } : times;
  }

  /** Undefined without a `countColumn`. */
  async counts(): Promise<RowTimes["counts"]> {
    const { context, bound } = this;
    const { countColumn } = this.settings;
    if (countColumn === undefined) return undefined;
    return rowCounts(context, { bound, column: auditedColumn(countColumn, columnNames(bound.file)) });
  }

  private timesRequest(): TimesRequest {
    const { bound, recipe, settings, zone } = this;
    const { file } = bound;
    if (!file.source) checkPeriodsFit(settings, file.summary.times && file.summary.recipe.audit);
    return { bound, zone, columns: file.source ? timeColumnsOf(recipe, settings, columnNames(file)) : undefined };
  }

  /** The shortest period that usually has some rows, and of which there are not too few. */
  async likelyPeriod(): Promise<Every> {
    const { span, slots, undated } = await this.times();
    const days = span ? (span[1] - span[0]) / DAY_MS : 0;
    const perDay = (slots.length - undated) / Math.max(1, days);
    if (days < 5 && slots.some((slot) => slot !== UNDATED && (slot * SLOT_MS - span![0]) % DAY_MS !== 0)) return "hour";
    const isWeekly = slots.every((slot) => slot === UNDATED || (slot * SLOT_MS - span![0]) % (7 * DAY_MS) === 0);
    if (days > 0 && isWeekly && perDay >= 0.12) return "week";
    return perDay >= 0.6 ? "day" : perDay >= 0.12 ? "week" : "month";
  }

  /** Without `asOf`, the audit is judged as of now, and ends with the last row's period. */
  async audit(source: ScoredTable, asOf?: string): Promise<Audit> {
    const times = await this.times();
    const judged = judgePeriods(
      countPeriods(times, this.periodsOf(times, asOf), source),
      this.settings,
      this.instantOf(asOf),
    );
    return {
      undated: times.undated,
      learned: judged.learned.join("; "),
      periods: judged.periods,
      warnings: [...timeWarnings(times), ...judged.warnings],
    };
  }

  instantOf(asOf: string | undefined): number {
    return asOf === undefined ? Date.now() : readAsOf(asOf, this.zone);
  }

  /** The periods that cover the rows and the instants in `also`, and that go on up to `asOf`. */
  periodsOf({ span, isWallClock }: RowTimes, asOf?: string, also: readonly number[] = []): Period[] {
    const bounds = [...(span ?? []), ...also];
    const last = Math.max(...bounds, asOf === undefined ? -Infinity : this.instantOf(asOf));
    return bounds.length === 0
      ? []
      : periodsBetween(Math.min(...bounds), last, this.settings.every ?? "day", this.zone, isWallClock);
  }

  async totals(column: number): Promise<PeriodTotals> {
    return periodTotals(this.context, { ...this.timesRequest(), column, periods: this.periodsOf(await this.times()) });
  }

  async rowsIn({ spans, outside = false }: NonNullable<Focus["times"]>): Promise<RowSet> {
    const { slots } = await this.times();
    const rows = new RowSet(slots.length);
    let [last, isWanted] = [Number.NaN, false];
    slots.forEach((slot, row) => {
      if (slot !== last) [last, isWanted] = [slot, isWithin(spans, slot * SLOT_MS) !== outside];
      if (isWanted) rows.add(row);
    });
    return rows;
  }
}

/** The rows as they arrived, with their scores and their times. */
export async function openTimeline(
  context: QueryContext,
  request: TimelineRequest,
): Promise<{ bound: BoundTable; source: ScoredTable; timeline: Timeline }> {
  const { bound, source } = await evaluateSource(context, request);
  return { bound, source, timeline: new Timeline(context, bound, request.recipe, request.settings) };
}

const isWithin = (spans: readonly [number, number][], instant: number): boolean =>
  instant >= (spans[firstWhere(spans.length, (at) => spans[at]![1] > instant)]?.[0] ?? Infinity);

export function timeWarnings({ strays, guesses = [], counts }: RowTimes): Warning[] {
  const message = `${plural(strays, "row has", "rows have")} a date more than ten years from the rest, and ${strays === 1 ? "counts" : "count"} as undated.`;
  return [
    ...guesses,
    ...(strays > 0 ? [{ code: "stray-dates", message, count: strays }] : []),
    ...(counts?.warnings ?? []),
  ];
}
