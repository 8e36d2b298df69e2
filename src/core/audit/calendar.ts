import { Temporal } from "temporal-polyfill";
import { LacunaError } from "../errors.ts";
import { readDate, weekdayOf, type WrittenDate } from "../values/date.ts";
import { DAY_MS, HOUR_MS } from "../values/time-units.ts";
import { formatCount, quoted } from "../wording.ts";
import type { Every, Period } from "./types.ts";

const MOST_PERIODS = 200_000;

/** Converts between instants and the clock of one zone, both in milliseconds. It looks up each day's offset once. */
export class Zone {
  readonly name: string;
  private readonly midnightOffsets = new Map<number, number>();

  constructor(name = "UTC") {
    this.name = name;
    try {
      this.lookUp(0);
    } catch {
      throw new LacunaError(
        "bad-audit",
        `${quoted(name)} is not a time zone. Use an IANA name, such as Europe/Madrid.`,
      );
    }
  }

  offsetAt(instant: number): number {
    if (this.name === "UTC") return 0;
    const day = Math.floor(instant / DAY_MS);
    const offset = this.offsetOnDay(day);
    return offset === this.offsetOnDay(day + 1) ? offset : this.lookUp(instant);
  }

  /** A time that the clock shows twice is the first of them, and one that it skips comes after the skip. */
  instantOf(wallTime: number): number {
    const [before, after] = [this.offsetAt(wallTime - DAY_MS), this.offsetAt(wallTime + DAY_MS)];
    const isAfterChange =
      before !== after && this.offsetAt(wallTime - before) !== before && this.offsetAt(wallTime - after) === after;
    return wallTime - (isAfterChange ? after : before);
  }

  instantOfWritten({ wallTime, offset }: WrittenDate): number {
    return offset === null ? this.instantOf(wallTime) : wallTime - offset * 60_000;
  }

  private offsetOnDay(day: number): number {
    if (!this.midnightOffsets.has(day)) this.midnightOffsets.set(day, this.lookUp(day * DAY_MS));
    return this.midnightOffsets.get(day)!;
  }

  /** To the quarter of an hour, which all zones have kept to since 1972. */
  private lookUp(instant: number): number {
    const { offsetNanoseconds } = Temporal.Instant.fromEpochMilliseconds(Math.floor(instant)).toZonedDateTimeISO(
      this.name,
    );
    return Math.round(offsetNanoseconds / 9e11) * 900_000;
  }
}

export function readAsOf(text: string, zone: Zone): number {
  const date = /^\s*\d{4}-/.test(text) ? readDate(text, "day-first") : null;
  if (!date)
    throw new LacunaError(
      "bad-audit",
      `The as-of time ${quoted(text)} cannot be read. Write it like 2024-03-01T06:00Z.`,
    );
  return zone.instantOfWritten(date);
}

function offsetText(offset: number): string {
  return `${offset < 0 ? "-" : "+"}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

function periodAt(instant: number, every: Every, zone: Zone, isWallClock: boolean): Period {
  const offset = zone.offsetAt(instant);
  const wallTime = instant + offset;
  const midnight = Math.floor(wallTime / DAY_MS) * DAY_MS;
  const isoOf = (time: number): string => new Date(time).toISOString();
  if (every === "hour") {
    const hour = Math.floor(wallTime / HOUR_MS) * HOUR_MS;
    const start = isWallClock ? zone.instantOf(hour) : hour - offset;
    return {
      period: isoOf(hour).slice(0, 16) + offsetText(isWallClock ? zone.offsetAt(start) : offset),
      start,
      end: isWallClock ? zone.instantOf(hour + HOUR_MS) : start + HOUR_MS,
      weekday: weekdayOf(hour),
      hour: (hour - midnight) / HOUR_MS,
    };
  }
  let [from, to] = [midnight, midnight + DAY_MS];
  if (every === "week")
    [from, to] = [midnight - weekdayOf(midnight) * DAY_MS, midnight + (7 - weekdayOf(midnight)) * DAY_MS];
  if (every === "month") {
    from = new Date(midnight).setUTCDate(1);
    to = new Date(from).setUTCMonth(new Date(from).getUTCMonth() + 1);
  }
  return {
    period: isoOf(from).slice(0, every === "month" ? 7 : 10),
    start: zone.instantOf(from),
    end: zone.instantOf(to),
    ...(every === "day" && { weekday: weekdayOf(from) }),
  };
}

/**
 * Every period from the one that holds `first` to the one that holds `last`. With `isWallClock`, the hour that a clock
 * change repeats is one period of two hours.
 */
export function periodsBetween(first: number, last: number, every: Every, zone: Zone, isWallClock = false): Period[] {
  const periods: Period[] = [];
  for (let instant = first; instant <= last; instant = Math.max(periods.at(-1)!.end, instant + 1)) {
    if (periods.length === MOST_PERIODS) {
      throw new LacunaError(
        "bad-audit",
        `The times span more than ${formatCount(MOST_PERIODS)} periods. Choose a longer period than the ${every}.`,
      );
    }
    periods.push(periodAt(instant, every, zone, isWallClock));
  }
  return periods;
}
