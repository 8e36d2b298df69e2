import type { Warning } from "../errors.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import { isUnder } from "../score/row-scores.ts";
import { acceptedPeriods } from "./accepted.ts";
import { markLastingDrops } from "./lasting-drops.ts";
import { daysOff, whileAlive } from "./model/days-off.ts";
import { IN_A_ROW } from "./model/expect-counts.ts";
import { type Earlier, fitModel } from "./model/fit-model.ts";
import { describeModel } from "./model/learned.ts";
import { meanBands } from "./model/mean-bands.ts";
import { grouped, PACE, samplesOf, type Sample } from "./model/samples.ts";
import type { CountedPeriod, JudgedPeriod, AuditReason } from "./types.ts";

const FEWEST_OTHERS = 5;
const USUAL_DEVIATIONS = 3;
const NO_BAND = { expected: null, low: null, high: null };

/** The model starts again at each period that was accepted as a new level. */
function splitAtNewLevels(samples: readonly Sample[], isNewLevel: (period: string) => boolean): Sample[][] {
  const stretches: Sample[][] = [];
  for (const sample of samples) {
    if (stretches.length === 0 || isNewLevel(sample.period.period)) stretches.push([]);
    stretches.at(-1)!.push(sample);
  }
  return stretches;
}

/** Judges consecutive periods as they stand at the instant `asOf`. It needs their counts, and no rows. */
export function judgePeriods(
  periods: readonly CountedPeriod[],
  rules: AuditSettings,
  asOf: number,
): { periods: JudgedPeriod[]; learned: string[]; warnings: Warning[] } {
  const { every = "day", lateMinutes = 0, minRows = 0, minScore = 0, maxDeviations = USUAL_DEVIATIONS } = rules;
  const closed = periods.map(({ end }) => end + lateMinutes * 60_000 <= asOf);
  const samples = samplesOf(periods, closed, every);
  const isHistory = ({ rows, isClosed }: Sample): boolean => isClosed && rows > 0;
  const history = samples.filter(isHistory).length;
  const accepted = acceptedPeriods(rules);
  const off = daysOff(samples);
  const judged: JudgedPeriod[] = [];
  let learned: string[] = [];
  let earlier: Earlier | undefined;

  for (const stretch of splitAtNewLevels(samples, (period) => accepted.get(period)?.newLevel === true)) {
    if (earlier) for (const sample of daysOff(stretch)) off.add(sample);
    const { fit, calendar, outlook } = fitModel(stretch, { off, every }, maxDeviations, earlier);
    const { runs } = calendar;
    const means = rules.baseline === "mean" ? meanBands(stretch, maxDeviations) : undefined;
    // A young level still has the rhythm of the one before, and too few periods to describe it.
    const isYoung =
      earlier !== undefined && stretch[0]!.period.weekday !== undefined && stretch.length < 2 * PACE[every].cycle;
    if (!means && history > FEWEST_OTHERS && !isYoung) learned = describeModel(stretch, calendar, outlook);
    earlier = { ...fit, shares: outlook.shares, runs: [...runs.values()] };

    stretch.forEach((sample, at) => {
      const { period, rows, isClosed } = sample;
      const { mayBeEmpty, ...own } = outlook.expectations[at]!;
      const canCompare = history - Number(isHistory(sample)) >= FEWEST_OTHERS && fit.level > 0;
      const usual = !canCompare ? undefined : means && !mayBeEmpty ? means[at] : own;
      const band = usual ?? (off.has(sample) && rows === 0 ? own : NO_BAND);
      if (!isClosed) return void judged.push({ ...period, ...band, status: "pending", reasons: [] });

      const faults: Record<AuditReason, boolean> = {
        empty: rows === 0 && !off.has(sample) && !(mayBeEmpty && canCompare),
        minRows: rows < minRows && !off.has(sample),
        minScore: period.score !== null && isUnder(period.score, minScore),
        volume: rows > 0 && usual !== undefined && (isUnder(rows, usual.low) || isUnder(usual.high, rows)),
      };
      const reasons = (Object.keys(faults) as AuditReason[]).filter((reason) => faults[reason]);
      const entry = reasons.length > 0 ? accepted.get(period.period) : undefined;
      const status = reasons.length > 0 && !entry ? "fail" : "pass";
      judged.push({ ...period, ...band, status, reasons, ...(entry && { accepted: entry.note ?? "" }) });
    });

    // A drop can last in the whole feed, on one weekday or hour, or in a monthly run. A feed that stopped has no level.
    const needed = every === "hour" ? PACE.hour.lasting : IN_A_ROW;
    markLastingDrops(
      stretch,
      judged,
      (streak) => streak.length >= needed && streak.filter(({ rows }) => rows > 0).length >= IN_A_ROW,
    );
    const habits = grouped([...whileAlive(stretch)], (sample) =>
      runs.has(sample) ? [runs.get(sample)!.day] : every === "day" ? [sample.season] : [],
    );
    for (const own of habits.values()) markLastingDrops(own, judged, ({ length }) => length >= IN_A_ROW);
  }

  const message = `There are under ${FEWEST_OTHERS} other closed periods with rows to compare with, so unusual counts are not looked for.`;
  return {
    periods: judged,
    learned,
    warnings: history <= FEWEST_OTHERS && periods.length > 0 ? [{ code: "short-history", message }] : [],
  };
}
