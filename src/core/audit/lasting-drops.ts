import type { Sample } from "./model/samples.ts";
import type { JudgedPeriod } from "./types.ts";

/** Sets `dropSince` where periods in a row have too few rows, and `isLasting` holds for them. */
export function markLastingDrops(
  samples: readonly Sample[],
  judged: readonly JudgedPeriod[],
  isLasting: (streak: readonly JudgedPeriod[]) => boolean,
): void {
  let streak: JudgedPeriod[] = [];
  const end = (): void => {
    if (isLasting(streak)) for (const period of streak) period.dropSince ??= streak[0]!.period;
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
