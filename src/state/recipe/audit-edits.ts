import { appliesTo } from "../../core/audit/accepted.ts";
import type { Every } from "../../core/audit/types.ts";
import type { AcceptedPeriod, AuditSettings } from "../../core/recipe/schema.ts";
import { editRecipe } from "./edits.ts";

export function editAudit(settings: AuditSettings, change: Partial<AuditSettings>, gesture?: string): void {
  const audit = Object.fromEntries(
    Object.entries({ ...settings, ...change }).filter(([, value]) => value !== undefined),
  ) as AuditSettings;
  editRecipe((recipe) => ({ ...recipe, audit }), gesture);
}

/** Accepted periods keep the length that they were accepted at, since a Monday and its week have one name. */
export function changePeriodLength(settings: AuditSettings, every: Every): void {
  const accepted = settings.accepted?.map((entry) => ({ ...entry, every: entry.every ?? settings.every ?? "day" }));
  editAudit(settings, { every, accepted });
}

const acceptedBut = (settings: AuditSettings, period: string): AcceptedPeriod[] =>
  settings.accepted?.filter((entry) => entry.period !== period || !appliesTo(entry, settings)) ?? [];

export function acceptPeriod(
  settings: AuditSettings,
  period: string,
  how: Pick<AcceptedPeriod, "note" | "newLevel">,
): void {
  const old = settings.accepted?.findLast((entry) => entry.period === period && appliesTo(entry, settings));
  const entry = { ...old, period, every: settings.every ?? "day", ...how };
  editAudit(settings, { accepted: [...acceptedBut(settings, period), entry] });
}

export function withdrawPeriod(settings: AuditSettings, period: string): void {
  const others = acceptedBut(settings, period);
  editAudit(settings, { accepted: others.length > 0 ? others : undefined });
}
