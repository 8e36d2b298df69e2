import { sumBy } from "../collections.ts";
import { shareOf } from "../gaps/completeness.ts";
import { looseName } from "../names.ts";
import { quoted } from "../wording.ts";
import { type AssessedRule, type Assessment, type Finding, largestFindings } from "./assessment.ts";

const STATUSES = ["pass", "warn", "fail"];

function merged<T>(items: readonly T[], keyOf: (item: T) => string, merge: (a: T, b: T) => T): T[] {
  const byKey = new Map<string, T>();
  for (const item of items) {
    const known = byKey.get(keyOf(item));
    byKey.set(keyOf(item), known ? merge(known, item) : item);
  }
  return [...byKey.values()];
}

function meanOf(parts: readonly { rows: number; score: number | null }[]): number | null {
  const scored = parts.filter(({ score }) => score !== null);
  return shareOf(
    sumBy(scored, ({ rows, score }) => rows * score!),
    sumBy(scored, ({ rows }) => rows),
  );
}

const mergeRules = (a: AssessedRule, b: AssessedRule): AssessedRule => ({
  name: a.name,
  status: STATUSES.indexOf(b.status) > STATUSES.indexOf(a.status) ? b.status : a.status,
  checked: a.checked + b.checked,
  broken: a.broken + b.broken,
  fault: a.fault ?? b.fault,
});

/** Data sets that were assessed apart, as one. Each row counts once, and a rule fails if it fails in any of them. */
export function pooled(parts: readonly Assessment[]): Assessment {
  if (parts.length === 1) return parts[0]!;
  const points = parts.map(({ name, score }) => ({ label: name, rows: score.rows, score: score.mean }));
  const sources = parts.map(({ before }, at) => before ?? points[at]!);
  const contexts = new Set(parts.map(({ context }) => context));
  const named = parts.flatMap((part) => part.findings.map((own): Finding => ({ ...own, dataSet: part.name })));
  // What several data sets share is listed once, for the one in which it is largest.
  const findings = merged(
    named.toSorted((a, b) => b.size - a.size),
    ({ kind, columns, rule }) => JSON.stringify([kind, columns.map(looseName), rule]),
    (a, b) => ({ ...a, size: a.size + b.size, alsoIn: (a.alsoIn ?? 0) + 1 }),
  );
  return {
    name: `${parts.length} data sets`,
    context: contexts.size === 1 ? parts[0]!.context : null,
    steps: { count: sumBy(parts, ({ steps }) => steps.count), skipped: sumBy(parts, ({ steps }) => steps.skipped) },
    before: parts.some(({ before }) => before)
      ? { rows: sumBy(sources, ({ rows }) => rows), score: meanOf(sources) }
      : null,
    isSummary: parts.some(({ isSummary }) => isSummary),
    score: {
      rows: sumBy(points, ({ rows }) => rows),
      mean: meanOf(points),
      perfect: meanOf(parts.map(({ score }) => ({ rows: score.rows, score: score.perfect }))),
    },
    columns: merged(
      parts.flatMap(({ columns }) => columns),
      ({ name, weight, required }) => JSON.stringify([looseName(name), weight, required]),
      (a, b) => ({
        ...a,
        rows: a.rows + b.rows,
        missing: a.missing + b.missing,
        invalid: a.invalid + b.invalid,
      }),
    ),
    rules: merged(
      parts.flatMap(({ rules }) => rules),
      ({ name }) => name,
      mergeRules,
    ),
    findings: largestFindings(findings),
    findingCount: sumBy(parts, ({ findingCount }) => findingCount) - (named.length - findings.length),
    suspected: sumBy(parts, ({ suspected }) => suspected),
    trend: { by: "data set", points },
    audits: parts.flatMap(({ name, audits }) => audits.map((own) => ({ ...own, dataSet: name }))),
    openData: parts.flatMap(({ openData }) => openData),
    warnings: parts.flatMap(({ name, warnings }) =>
      warnings.map((own) => ({ ...own, message: `${quoted(name)}: ${own.message}` })),
    ),
  };
}
