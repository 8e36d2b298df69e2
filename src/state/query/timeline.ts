import { useEffect, useMemo } from "react";
import type { PeriodTotals } from "../../core/audit/count.ts";
import { likeliestTimeColumn } from "../../core/audit/time-columns.ts";
import type { JudgedPeriod } from "../../core/audit/types.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import type { Focus } from "../../core/rows/focus.ts";
import type { Audit } from "../../engine/analysis/timeline.ts";
import { useDescription, useRecipe } from "../hooks.ts";
import { changeTimelineView, useAsOf } from "../timeline-view.ts";
import { useQuery } from "./use-query.ts";

/** The recipe's audit, or else one for the likeliest time column. Null when no column looks like one. */
export function useAuditSettings(): AuditSettings | null | undefined {
  const { columns, countedUnder } = useDescription();
  const own = useRecipe((recipe) => recipe.audit) ?? countedUnder?.audit;
  const column = likeliestTimeColumn(columns);
  const asked = own || column === undefined ? undefined : { settings: { column } };
  const { data, error } = useQuery("likelyPeriod", asked, { showsError: true });
  // The audit then meets the same error, and shows it.
  const every = error ? "day" : data;
  return useMemo(() => {
    if (own) return own;
    if (column === undefined) return null;
    return every ? { column, every } : undefined;
  }, [own, column, every]);
}

/** The settings that decide which period each row falls in. */
const periodSettings = ({ column, timeColumn, every, timeZone }: AuditSettings): AuditSettings => ({
  column,
  timeColumn,
  every,
  timeZone,
});

export const timesKey = (settings: AuditSettings): string => JSON.stringify(periodSettings(settings));

/** The last audit of the same periods stays on screen while a changed rule is judged. */
export function useAudit(settings: AuditSettings): { data?: Audit; error?: string } {
  const asOf = useAsOf();
  const reply = useQuery("audit", { settings, asOf }, { keepsLast: true, showsError: true });
  const description = useDescription();
  const isFitting = reply.result?.description === description && timesKey(reply.args!.settings) === timesKey(settings);
  const isGuessShown = useRecipe((recipe) => !recipe.audit) && isFitting && reply.data !== undefined;
  useEffect(() => {
    if (isGuessShown) changeTimelineView({ guess: settings });
  }, [isGuessShown, settings]);
  return isFitting ? reply : {};
}

export const useTotals = (settings: AuditSettings, column: number | undefined): PeriodTotals | undefined =>
  useQuery("periodTotals", column === undefined ? undefined : { settings: periodSettings(settings), column }, {
    showsError: true,
  }).data;

/** The rows of these periods, or with `outside` all others, the undated ones too. */
export function periodsFocus(
  { column, timeColumn, timeZone }: AuditSettings,
  periods: readonly JudgedPeriod[],
  outside = false,
): Focus {
  const spans: [number, number][] = [];
  for (const { start, end } of periods) {
    if (spans.at(-1)?.[1] === start) spans.at(-1)![1] = end;
    else spans.push([start, end]);
  }
  return { times: { settings: { column, timeColumn, timeZone }, spans, outside } };
}
