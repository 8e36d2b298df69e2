import { useMemo } from "react";
import type { PeriodTotals } from "../core/audit/count.ts";
import type { JudgedPeriod } from "../core/audit/types.ts";
import { describeVerdict, reportedPeriod } from "../core/audit/wording.ts";
import type { AuditSettings } from "../core/recipe/schema.ts";
import type { Focus } from "../core/rows/focus.ts";
import { plural } from "../core/wording.ts";
import type { Audit } from "../engine/analysis/timeline.ts";
import { downloadJson } from "./destinations.ts";
import { editRecipe } from "./editing.ts";
import { baseName, exportRows } from "./exporting.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { useDescription, useRecipe } from "./hooks.ts";
import { useReply } from "./insight.ts";
import { activeFile, showMessage } from "./store.ts";

const TIME_NAME = /time|date|_at$|fecha|datum/i;

/** The recipe's audit, or else one for the likeliest time column. Null when no column looks like one. */
export function useAuditSettings(): AuditSettings | null | undefined {
  const { columns, countedUnder } = useDescription();
  const own = useRecipe((recipe) => recipe.audit) ?? countedUnder?.audit;
  const column = columns
    .filter(({ type }) => type === "date")
    .toSorted(
      (a, b) => Number(TIME_NAME.test(b.name)) - Number(TIME_NAME.test(a.name)) || a.missing - b.missing,
    )[0]?.name;
  const every = useReply(`likely ${column} ${!own}`, async (file) =>
    own || column === undefined
      ? null
      : attempt(file, (service) => service.likelyPeriod(file.answer.question, { column })),
  );
  return useMemo(() => {
    if (own) return own;
    if (column === undefined) return null;
    return every ? { column, every: typeof every === "string" ? every : "day" } : undefined;
  }, [own, column, every]);
}

export function editAudit(settings: AuditSettings, change: Partial<AuditSettings>, gesture?: string): void {
  const audit = Object.fromEntries(
    Object.entries({ ...settings, ...change }).filter(([, value]) => value !== undefined),
  ) as AuditSettings;
  editRecipe((recipe) => ({ ...recipe, audit }), gesture);
}

/** The last audit stays on screen while a changed rule is judged. */
export function useAudit(settings: AuditSettings, asOf: string | undefined): Attempt<Audit> | undefined {
  return useReply(
    timesKey(settings) + asOf,
    (file) => attempt(file, (service) => service.audit(file.answer.question, settings, asOf)),
    true,
  );
}

export const timesKey = ({ column, timeColumn, every, timeZone }: AuditSettings): string =>
  JSON.stringify([column, timeColumn, every, timeZone]);

export function useTotals(settings: AuditSettings, column: number | undefined): PeriodTotals | undefined {
  const reply = useReply(timesKey(settings) + column, async (file) =>
    column === undefined
      ? null
      : attempt(file, (service) => service.periodTotals(file.answer.question, settings, column)),
  );
  return reply && "count" in reply ? reply : undefined;
}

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

/** Passing periods are written as the steps leave them, and held rows as they came. */
export async function exportPeriods(
  settings: AuditSettings,
  { periods }: Audit,
  which: "passing" | "held",
): Promise<void> {
  const focus = periodsFocus(
    settings,
    periods.filter(({ status }) => status === "pass"),
    which === "held",
  );
  const choice =
    which === "held"
      ? { part: "selected" as const, filter: { show: "all" as const, focus } }
      : { part: "kept" as const, within: focus };
  const exported = await exportRows({ ...choice, format: "same" }, "download", which);
  if (exported)
    showMessage({
      tone: "info",
      text: [
        `Wrote ${plural(exported.rows, "row")} to ${exported.name}.`,
        ...exported.warnings.map(({ message }) => message),
      ].join(" "),
    });
}

export function saveAuditReport(settings: AuditSettings, { undated, periods, warnings }: Audit): void {
  const listed = periods.map((period) => ({ ...reportedPeriod(period), verdict: describeVerdict(period, settings) }));
  downloadJson(`${baseName(activeFile()!.source)}-audit.json`, { audit: settings, undated, periods: listed, warnings });
}
