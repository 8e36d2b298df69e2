/** The names of a publish folder's files, from its root. */

export const UNDATED_STEM = "undated";
export const DELIVERIES = ".lacuna/deliveries";
/** Where a delivery waits until the ledger has it, so that all under `deliveries` was once committed. */
export const INCOMING = ".lacuna/incoming";

export const fileStem = (period: string): string => period.replaceAll(":", "");

export const periodOfStem = (stem: string): string => stem.replace(/(T\d\d)(\d\d[+-]\d\d)/, "$1:$2:");

export const partName = (delivery: string, period: string): string =>
  `${DELIVERIES}/${delivery}/${fileStem(period)}.csv`;

export const incomingName = (delivery: string, period: string): string =>
  `${INCOMING}/${delivery}/${fileStem(period)}.csv`;

type PeriodFile = "published" | "signal" | "held" | "reasons" | "dropped" | "remaining" | "stray";

export function filesOf(period: string): Record<PeriodFile, string> {
  const stem = fileStem(period);
  return {
    published: `published/${stem}.csv`,
    signal: `published/${stem}.ready.json`,
    held: `held/${stem}.csv`,
    reasons: `held/${stem}.reasons.json`,
    dropped: `held/${stem}.dropped.csv`,
    remaining: `held/${stem}.remaining.csv`,
    stray: `held/stray-${stem}.csv`,
  };
}

/** For one delivery's rows that are in no period, such as `held/undated-935f23ac8147.csv`. */
export const asideName = (label: string, delivery: string): string =>
  `held/${fileStem(label)}-${delivery.slice(0, 12)}.csv`;
