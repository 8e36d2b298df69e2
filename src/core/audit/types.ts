export const EVERY = ["hour", "day", "week", "month"] as const;
export type Every = (typeof EVERY)[number];

/** A stretch of the calendar, from the instant `start` up to `end`. */
export interface Period {
  period: string;
  start: number;
  end: number;
  /** From 0 for Monday. Only days and hours have one, and only hours an `hour`. */
  weekday?: number;
  hour?: number;
}

export interface CountedPeriod extends Period {
  /** With a `countColumn`, the sum of the counts. */
  rows: number;
  /** The mean row score; null without rows. */
  score: number | null;
}

export interface RecordedPeriod extends CountedPeriod {
  /** The number of the file's records, which is `rows` unless there is a `countColumn`. */
  records: number;
}

export type AuditReason = "empty" | "minRows" | "minScore" | "volume";
/** Publishing also holds a period whose steps cannot run, or whose stored rows are gone. */
type Reason = AuditReason | "step" | "missingPart";

export interface Verdict {
  /** The usual count and the band around it; null where there is too little history. */
  expected: number | null;
  low: number | null;
  high: number | null;
  status: "pass" | "fail" | "pending";
  reasons: Reason[];
  /** The note with which it was accepted in spite of its reasons. */
  accepted?: string;
}

export interface JudgedPeriod extends CountedPeriod, Verdict {
  /** Set on the periods of a lasting drop: the name of its first one, which can be accepted as the new level. */
  dropSince?: string;
}

export type ReportedPeriod = Pick<CountedPeriod, "period" | "rows" | "score"> & Verdict;

/** The expected count of a period, and the counts between which it is not unusual. */
export interface Band {
  expected: number;
  low: number;
  high: number;
}
