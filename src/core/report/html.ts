import type { Assessment } from "./assessment.ts";
import { details } from "./details.ts";
import { firstPage } from "./first-page.ts";
import { pageHtml } from "./page.ts";
import { pooled } from "./pool.ts";

/** One page for a manager, and then the detail. */
export function reportHtml(dataSets: readonly Assessment[], made: Date): string {
  const all = pooled(dataSets);
  return pageHtml(`Data quality report: ${all.name}`, [firstPage(all, made), details(all)]);
}
