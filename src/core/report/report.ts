import type { JudgedPeriod } from "../audit/types.ts";
import { describeVerdict } from "../audit/wording.ts";
import type { Warning } from "../errors.ts";
import { hasItem, ITEM_LABELS, METADATA_ITEMS } from "../metadata/types.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import type { Distribution } from "../score/statistics.ts";
import type { Card } from "../scorecard/card.ts";
import { listed, plural } from "../wording.ts";
import type { RowRanges } from "./row-ranges.ts";

/** One thing for the publisher to fix. */
export interface Fix {
  kind: "rows" | "metadata" | "column" | "standard" | "missing" | "period";
  message: string;
  column?: string;
  /** The cells concerned, and the rows of the first of them. */
  cells?: number;
  rows?: RowRanges;
  /** Only when cell values were asked for. */
  examples?: string[] | undefined;
}

export interface ReportedAudit {
  settings: AuditSettings;
  /** Unless it was judged as of now. */
  asOf?: string | undefined;
  learned: string;
  undated: number;
  periods: JudgedPeriod[];
}

export interface DataSetReport extends Card {
  context: string;
  /** Null when every weight is 0. */
  score: Distribution | null;
  audit: ReportedAudit | null;
  fixes: Fix[];
}

export interface Findings {
  missingRows: RowRanges[];
  violations: Map<number, { rows: RowRanges; examples: string[] | undefined }>;
  audit: ReportedAudit | null;
}

const MOST_PERIOD_FIXES = 20;

/** Quotes a name without shortening it, since the long names of a survey differ only at their ends. */
const named = (name: string): string => `"${name.replace(/\s+/g, " ")}"`;

function metadataFixes({ metadata }: Card): Fix[] {
  const lacking = METADATA_ITEMS.filter((item) => !metadata || !hasItem(metadata, item));
  const items = listed(
    lacking.map((item) => ITEM_LABELS[item].toLowerCase()),
    lacking.length,
    lacking.length,
  );
  const message = metadata ? `Add to the metadata: ${items}.` : `No metadata came with the data. Publish its ${items}.`;
  return lacking.length > 0 ? [{ kind: "metadata", message }] : [];
}

function periodFixes(audit: ReportedAudit | null): Fix[] {
  const failed = audit?.periods.filter(({ status }) => status === "fail") ?? [];
  const messages = failed
    .slice(-MOST_PERIOD_FIXES)
    .map((period) => `Check the rows of ${period.period}. ${describeVerdict(period, audit!.settings)}.`);
  if (failed.length > messages.length)
    messages.unshift(`${plural(failed.length - messages.length, "earlier period")} failed too.`);
  return messages.map((message) => ({ kind: "period", message }));
}

/** Metadata, then wrong values, then gaps, each with the most cells first, then periods. */
export function fixList(card: Card, { missingRows, violations, audit }: Findings): Fix[] {
  const wrong = card.columns.flatMap(({ name, rules, breaches: cells }, column): Fix[] => {
    if (!cells) return [];
    const message = `Correct ${plural(cells, "value")} of ${named(name)}. Expected: ${rules.join("; ")}`;
    return [{ kind: "standard", column: name, cells, message, ...violations.get(column) }];
  });
  const gaps = card.columns.flatMap(({ name, missing: cells, completeness, vanished }, column): Fix[] => {
    if (cells === 0) return [];
    if (completeness === 0) {
      const message = vanished
        ? `Add the column ${named(name)}, which is expected and not in the data.`
        : `Fill in or remove the column ${named(name)}, which has no value in any row.`;
      return [{ kind: "column", column: name, cells, message }];
    }
    const message = `Fill in ${plural(cells, "missing value")} of ${named(name)}.`;
    return [{ kind: "missing", column: name, cells, message, rows: missingRows[column]! }];
  });
  const largestFirst = (fixes: Fix[]): Fix[] => fixes.toSorted((a, b) => b.cells! - a.cells!);
  const empty: Fix[] = card.rows === 0 ? [{ kind: "rows", message: "Publish the rows: the data set has none." }] : [];
  return [...empty, ...metadataFixes(card), ...largestFirst(wrong), ...largestFirst(gaps), ...periodFixes(audit)];
}

/** These quote only names of columns, files, sheets and keys. In any other warning, what is quoted may be a cell. */
const QUOTE_NAMES = new Set([
  "column-absent",
  "metadata-mismatch",
  "unchecked-constraint",
  "slow-pattern",
  "bad-audit",
  "date-century",
  "sheet",
  "zip-entry",
  "records-chosen",
  "search-limited",
  "likely-rename",
  "mixed-date-orders",
  "mixed-types",
  "source-column-taken",
  "unknown-file",
]);

export function withoutValues({ code, message, file, line, count }: Warning): Warning {
  if (code === "decimal" && line !== undefined)
    return {
      code,
      line,
      message: `Nothing shows whether the decimal mark is a point or a comma, as on line ${line}${file ? ` of ${file}` : ""}.`,
    };
  return { code, line, count, message: QUOTE_NAMES.has(code) ? message : message.replace(/"(?:[^"\\]|\\.)*"/g, '"…"') };
}
