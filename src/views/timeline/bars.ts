import type { PeriodTotals } from "../../core/audit/count.ts";
import type { JudgedPeriod } from "../../core/audit/types.ts";

export const MEASURES = ["count", "sum", "mean", "min", "max"] as const;
export type Measure = (typeof MEASURES)[number];

/** More bars than this would be thinner than three pixels. */
const MOST_BARS = 160;

/** One period, or the worst of several that share a bar until the chart is zoomed in. */
export interface TimeBar {
  first: number;
  end: number;
  shown: JudgedPeriod;
  label: string;
  rows: number;
  band: [number, number] | null;
  /** The mean score, or the chosen figure. */
  figure: number | null;
}

const severity = ({ status, accepted }: JudgedPeriod): number =>
  status === "fail" ? 3 : status === "pending" ? 2 : Number(accepted !== undefined);

/** Of two periods with one status, the further from its expected count is the worse. */
const deviation = ({ rows, expected }: JudgedPeriod): number => (expected === null ? -rows : Math.abs(rows - expected));

function figureOf({ count, numbers, ...totals }: PeriodTotals, measure: Measure, at: number): number | null {
  if (measure === "count") return count[at] ?? 0;
  const figure = measure === "mean" ? totals.sum[at]! / numbers[at]! : totals[measure][at]!;
  return numbers[at]! > 0 && Number.isFinite(figure) ? figure : null;
}

export function timeBars(
  periods: readonly JudgedPeriod[],
  from: number,
  to: number,
  chosen?: { totals: PeriodTotals; measure: Measure },
): TimeBar[] {
  const stride = Math.ceil((to - from) / MOST_BARS);
  return Array.from({ length: Math.ceil((to - from) / stride) }, (_, bar) => {
    const [first, end] = [from + bar * stride, Math.min(to, from + (bar + 1) * stride)];
    let worst = first;
    for (let at = first + 1; at < end; at++) {
      if (
        (severity(periods[at]!) - severity(periods[worst]!) || deviation(periods[at]!) - deviation(periods[worst]!)) > 0
      )
        worst = at;
    }
    const shown = periods[worst]!;
    const figure = chosen ? figureOf(chosen.totals, chosen.measure, worst) : shown.score;
    return {
      first,
      end,
      shown,
      label: periods[first]!.period,
      rows: shown.rows,
      band: shown.low === null ? null : [shown.low, shown.high!],
      figure,
    };
  });
}
