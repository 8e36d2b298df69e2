import type { AcceptedPeriod, AuditSettings } from "../recipe/schema.ts";

/** A day and its week can share a name, so an entry with `every` holds only for periods of that length. */
export const appliesTo = (entry: AcceptedPeriod, { every = "day" }: AuditSettings): boolean =>
  (entry.every ?? every) === every;

/** The entries that hold under these settings, by the name of their period. */
export const acceptedPeriods = (rules: AuditSettings): Map<string, AcceptedPeriod> =>
  new Map(rules.accepted?.filter((entry) => appliesTo(entry, rules)).map((entry) => [entry.period, entry]));
