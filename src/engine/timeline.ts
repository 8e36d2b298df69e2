import { periodsBetween, readAsOf, Zone } from "../core/audit/calendar.ts";
import { countPeriods, type PeriodTotals, totalsByPeriod } from "../core/audit/count.ts";
import { judgePeriods } from "../core/audit/judge.ts";
import { readRowTimes, type RowTimes, SLOT_MS, UNDATED } from "../core/audit/row-times.ts";
import { timeColumnsOf } from "../core/audit/time-columns.ts";
import type { Every, JudgedPeriod, Period } from "../core/audit/types.ts";
import type { Warning } from "../core/errors.ts";
import type { AuditSettings, Recipe } from "../core/recipe/schema.ts";
import type { Focus } from "../core/rows/focus.ts";
import { RowSet } from "../core/rows/row-set.ts";
import { firstWhere } from "../core/search.ts";
import type { Stage } from "../core/steps/stage.ts";
import { timesOfSummary } from "../core/summary/build.ts";
import { checkPeriodsFit } from "../core/summary/limits.ts";
import { DAY_MS } from "../core/values/time-units.ts";
import { plural } from "../core/wording.ts";
import type { Analysis } from "./analysis.ts";

export interface Audit {
  undated: number;
  periods: JudgedPeriod[];
  warnings: Warning[];
}

/** A table's rows over time. The file is read once for a time column and a zone, and never for a rule or a weight. */
export class Timeline {
  private readonly analysis: Analysis;
  private readonly recipe: Recipe;
  private readonly settings: AuditSettings;
  private readonly zone: Zone;

  constructor(analysis: Analysis, recipe: Recipe, settings: AuditSettings) {
    this.analysis = analysis;
    this.recipe = recipe;
    this.settings = settings;
    this.zone = new Zone(settings.timeZone);
  }

  /** `anchor` is an instant of the series, from which dates more than ten years off are strays. */
  async times(anchor?: number): Promise<RowTimes> {
    const { table } = this.analysis;
    const { summary } = table;
    if (summary) {
      checkPeriodsFit(this.settings, summary.times && summary.recipe.audit);
      return this.analysis.once("times", null, async () => timesOfSummary(summary.times!));
    }
    const columns = timeColumnsOf(
      this.recipe,
      this.settings,
      table.columns.map(({ name }) => name),
    );
    return this.analysis.once("times", [columns, this.zone.name, anchor], (job) =>
      readRowTimes(table, columns, this.zone, job, anchor),
    );
  }

  /** The shortest period that usually has some rows, and of which there are not too few. */
  async likelyPeriod(): Promise<Every> {
    const { span, slots, undated } = await this.times();
    const days = span ? (span[1] - span[0]) / DAY_MS : 0;
    const perDay = (slots.length - undated) / Math.max(1, days);
    if (days < 5 && slots.some((slot) => slot !== UNDATED && (slot * SLOT_MS - span![0]) % DAY_MS !== 0)) return "hour";
    return perDay >= 0.6 ? "day" : perDay >= 0.12 ? "week" : "month";
  }

  /** Without `asOf`, as of now and up to the last row's period. */
  async audit(source: Stage, asOf?: string): Promise<Audit> {
    const times = await this.times();
    const judged = judgePeriods(
      countPeriods(times, this.periodsOf(times, asOf), source),
      this.settings,
      this.instantOf(asOf),
    );
    return { undated: times.undated, periods: judged.periods, warnings: [...timeWarnings(times), ...judged.warnings] };
  }

  instantOf(asOf: string | undefined): number {
    return asOf === undefined ? Date.now() : readAsOf(asOf, this.zone);
  }

  /** Those of the rows and of the instants in `also`, and all up to `asOf`. */
  periodsOf({ span }: RowTimes, asOf?: string, also: readonly number[] = []): Period[] {
    const bounds = [...(span ?? []), ...also];
    const last = Math.max(...bounds, asOf === undefined ? -Infinity : this.instantOf(asOf));
    return bounds.length === 0
      ? []
      : periodsBetween(Math.min(...bounds), last, this.settings.every ?? "day", this.zone);
  }

  async totals(column: number): Promise<PeriodTotals> {
    const { analysis, recipe } = this;
    const times = await this.times();
    const { column: name, timeColumn, every, timeZone } = this.settings;
    return analysis.once("totals", [column, name, timeColumn, every, timeZone, recipe.columns], async (job) => {
      const { reading } = (await analysis.profilesOf([column], recipe, job)).get(column)!;
      return totalsByPeriod(analysis.table, column, reading, times, this.periodsOf(times), job);
    });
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

const isWithin = (spans: readonly [number, number][], instant: number): boolean =>
  instant >= (spans[firstWhere(spans.length, (at) => spans[at]![1] > instant)]?.[0] ?? Infinity);

export function timeWarnings({ strays }: RowTimes): Warning[] {
  const message = `${plural(strays, "row has", "rows have")} a date more than ten years from the rest, and ${strays === 1 ? "counts" : "count"} as undated.`;
  return strays > 0 ? [{ code: "stray-dates", message, count: strays }] : [];
}
