import { sumOf } from "../../core/gaps/completeness.ts";
import { type CheckReport, checkReportOf } from "../../core/rules/report.ts";
import type { Query } from "../context.ts";
import { type CheckRequest, judgeRules } from "../rules/judged-rules.ts";

/** Every rule of the recipe, with its counts and its status. */
export const checkReport: Query<CheckRequest, CheckReport> = async (context, request) => {
  const { table, rules, results } = await judgeRules(context, request);
  return checkReportOf(sumOf(table.keptCounts), rules, results);
};
