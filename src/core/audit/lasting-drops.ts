import type { Sample } from "./model/samples.ts";
import type { JudgedPeriod } from "./types.ts";

/** Sets `dropSince` where at least `needed` of these periods in a row have too few rows. */
export function markLastingDrops(samples: readonly Sample[], judged: readonly JudgedPeriod[], needed: number): void {
  let streak: JudgedPeriod[] = [];
  const end = (): void => {
    if (streak.length >= needed) for (const period of streak) period.dropSince ??= streak[0]!.period;
    streak = [];
  };
  for (const { at } of samples) {
    const period = judged[at]!;
    const { rows, low, reasons } = period;
    if (reasons.includes("empty") || (reasons.includes("volume") && rows < low!)) streak.push(period);
    else if (low !== 0) end();
  }
  end();
}
