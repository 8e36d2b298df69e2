import type { PeriodTotals } from "../../core/audit/count.ts";
import type { Every } from "../../core/audit/types.ts";
import type { Audit, TimelineRequest } from "../analysis/timeline.ts";
import type { Query, QueryContext } from "../context.ts";

// Time zones need a large library, which is loaded on first use.
const load = async (context: QueryContext, request: TimelineRequest) =>
  (await import("../analysis/timeline.ts")).openTimeline(context, request);

export const audit: Query<TimelineRequest & { asOf?: string | undefined }, Audit> = async (context, request) => {
  const { timeline, source } = await load(context, request);
  return timeline.audit(source, request.asOf);
};

export const likelyPeriod: Query<TimelineRequest, Every> = async (context, request) =>
  (await load(context, request)).timeline.likelyPeriod();

export const periodTotals: Query<TimelineRequest & { column: number }, PeriodTotals> = async (context, request) =>
  (await load(context, request)).timeline.totals(request.column);
