import * as z from "zod";
import type { Verdict } from "../../core/audit/types.ts";
import { sumBy } from "../../core/collections.ts";
import type { DecimalMark } from "../../core/values/number.ts";

export const FOLDER_VERSION = 1;

/** One delivery's rows in one period, which are stored as one file. */
export interface Part {
  delivery: string;
  /** As the audit counts them, and the sum of their scores. */
  rows: number;
  scores: number;
  /** Release 0.1.0 noted none of these three. Records differ from rows under a `countColumn`. */
  records?: number;
  bytes?: number;
  sha256?: string;
  /** Set once the folder has gained columns: how many it had when these rows came. */
  width?: number;
}

/** Why a period cannot be published, whatever the audit says of it. */
export interface Problem {
  reason: "step" | "missingPart";
  message: string;
}

export interface PeriodEntry {
  start: number;
  parts: Part[];
  verdict?: Verdict;
  problem?: Problem | undefined;
  isAcceptedByHand?: boolean;
  /** The period accepted as a new level under which the verdict was given. */
  level?: string | undefined;
  /** The period's files on disk match this entry. */
  isWritten: boolean;
}

export type Periods = Record<string, PeriodEntry>;

interface DeliveryEntry {
  /** The periods whose failure fails this delivery, besides those in which it has rows. */
  periods: string[];
  undated: number;
  /** The periods in which its rows were too few to replace what was there. */
  refused?: string[];
}

/** What a folder holds. Saving it commits a delivery. */
export interface Ledger {
  version: number;
  columns: string[];
  decimal: DecimalMark;
  /** What decides a row's period, which cannot change within a folder. */
  calendar: string;
  /** By the SHA-256 of the file. */
  deliveries: Record<string, DeliveryEntry>;
  periods: Periods;
  /** Periods far from the others, which are kept out of the calendar. */
  strays: Periods;
}

export const newLedger = (basis: Pick<Ledger, "columns" | "decimal" | "calendar">): Ledger => ({
  version: FOLDER_VERSION,
  ...basis,
  deliveries: {},
  periods: {},
  strays: {},
});

const part = z.object({ delivery: z.string().regex(/^\w+$/), rows: z.number(), scores: z.number() });
const verdict = z.object({ status: z.string(), reasons: z.array(z.string()) });
const periods = z.record(
  z.string(),
  z.object({ start: z.number(), parts: z.array(part), verdict: verdict.optional() }),
);
const shape = z.object({
  version: z.literal(FOLDER_VERSION),
  columns: z.array(z.string()),
  decimal: z.string(),
  calendar: z.string(),
  deliveries: z.record(z.string(), z.object({ periods: z.array(z.string()) })),
  periods,
  strays: periods.optional(),
});

/** Checks parsed JSON. Gives undefined for a damaged ledger. */
export const asLedger = (value: unknown): Ledger | undefined =>
  shape.safeParse(value).success ? { ...(value as Ledger), strays: (value as Ledger).strays ?? {} } : undefined;

export const entryOf = (ledger: Ledger, period: string): PeriodEntry | undefined =>
  ledger.periods[period] ?? ledger.strays[period];

export const allEntries = (ledger: Ledger): [string, PeriodEntry][] =>
  Object.entries({ ...ledger.periods, ...ledger.strays });

/** Adds columns at the right. The rows that are stored stay as they came, and are widened when they are read. */
export function addColumns(ledger: Ledger, names: readonly string[]): void {
  for (const [, { parts }] of allEntries(ledger)) for (const each of parts) each.width ??= ledger.columns.length;
  ledger.columns = [...ledger.columns, ...names];
}

export const rowsOf = (parts: readonly Part[] = []): number => sumBy(parts, ({ rows }) => rows);

export const recordsOf = (parts: readonly Part[]): number => sumBy(parts, ({ rows, records = rows }) => records);
