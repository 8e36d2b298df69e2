import { DAY_MS } from "../../values/time-units.ts";
import { median, ROWS_THAT_MUST_COME } from "./counts.ts";
import { daySeasons, grouped, isWeekend, type Sample } from "./samples.ts";

/** Under this share of a usual period's rows are strays, such as one order on a closed Sunday. */
const STRAY_SHARE = 0.02;
/** This many days with rows in a row end a season's days off, and as many without show that it had any. */
const DAYS_TO_SHOW = 3;

const dayCount = (samples: readonly Sample[]): number =>
  new Set(samples.map(({ period }) => period.period.slice(0, 10))).size;

/** Leaves out the empty periods at the end and in gaps of a week, which say nothing about any weekday or hour. */
export function whileAlive(samples: readonly Sample[]): Set<Sample> {
  const alive = new Set<Sample>();
  let gap: Sample[] = [];
  for (const sample of samples) {
    if (sample.rows === 0) gap.push(sample);
    else {
      const isOutage = gap.length > 0 && sample.period.start - gap[0]!.period.start > 6.9 * DAY_MS;
      for (const each of isOutage ? [sample] : [...gap, sample]) alive.add(each);
      gap = [];
    }
  }
  return alive;
}

/** The periods of each weekday or hour that has been empty from the start, up to when it opened for good. */
export function daysOff(samples: readonly Sample[]): Set<Sample> {
  const off = new Set<Sample>();
  const filled = samples.filter(({ rows, isClosed }) => isClosed && rows > 0);
  if (filled.length === 0 || filled[0]!.period.weekday === undefined) return off;
  const usual = median(filled.slice(0, 56).map(({ rows }) => rows));
  const isEmpty = ({ rows }: Sample): boolean => rows <= STRAY_SHARE * usual;
  const alive = whileAlive(samples);

  // How often a period is empty by chance, seen in the seasons that have had rows.
  const opened = new Set<string>();
  let [seen, empty] = [0, 0];
  for (const sample of alive) {
    if (opened.has(sample.season)) [seen, empty] = [seen + 1, empty + Number(sample.rows === 0)];
    else if (sample.rows > 0) opened.add(sample.season);
  }
  const surprise = Math.max(usual - 1, -Math.log(empty / (seen || 1)));

  const seasons = grouped(samples, ({ seasons: own, period }) =>
    period.hour === undefined ? own : [...own, ...daySeasons(period)],
  );
  for (const [season, all] of seasons) {
    const isWeekendDay = !season.includes(" at ") && isWeekend(all[0]!.period);
    const evidence = all.filter((sample) => sample.isClosed && (isWeekendDay || alive.has(sample)));
    const first = evidence.findIndex((sample) => !isEmpty(sample));
    const leading = first < 0 ? evidence : evidence.slice(0, first);
    const daysNeeded = first >= 0 ? DAYS_TO_SHOW : isWeekendDay ? 1 : 2;
    const isMostlyNothing =
      median(
        leading.map(({ rows }) => rows),
        0,
      ) === 0;
    if (!isMostlyNothing || dayCount(leading) < daysNeeded || leading.length * surprise < ROWS_THAT_MUST_COME) continue;
    const opening = evidence.findIndex(
      (_, at) => at + DAYS_TO_SHOW <= evidence.length && !evidence.slice(at, at + DAYS_TO_SHOW).some(isEmpty),
    );
    for (const sample of all) if (opening < 0 || sample.at < evidence[opening]!.at) off.add(sample);
  }
  return off;
}
