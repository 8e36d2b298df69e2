import { LacunaError, type Warning } from "../../core/errors.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import { withSchema } from "../../core/metadata/frictionless.ts";
import { itemsOf, type Metadata } from "../../core/metadata/types.ts";
import {
  type DataSetReport,
  type Findings,
  fixList,
  type ReportedAudit,
  withoutValues,
} from "../../core/report/report.ts";
import { addRow, missingRows, type RowRanges } from "../../core/report/row-ranges.ts";
import { describeInColumn, ruleName } from "../../core/rules/wording.ts";
import type { Card, ColumnCard } from "../../core/scorecard/card.ts";
import { metricsOf } from "../../core/scorecard/metrics.ts";
import { standardOf } from "../../core/scorecard/standards.ts";
import { columnNames } from "../../core/table/table.ts";
import { guessWarnings } from "../../core/values/date-survey.ts";
import { quoted } from "../../core/wording.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { audit } from "../queries/timeline.ts";
import { evaluate } from "../steps/evaluation.ts";
import { scoresOf } from "../steps/figures.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";
import { type ColumnCompliance, complianceOf, examplesIn } from "./compliance.ts";
import { profilesOf } from "./profiles.ts";

/** What a Socrata endpoint gives when it is not asked for more. */
const PORTAL_DEFAULT_ROWS = 1000;

export interface ScorecardRequest extends Request {
  /** The time as of which a report's audit is judged. */
  asOf?: string | undefined;
  /** The data set's name. */
  name: string;
  metadata?: Metadata | undefined;
}

function rowWarnings(rows: number, metadata: Metadata | undefined): Warning[] {
  if (rows === 0) return [{ code: "no-rows", message: "The data set has no rows, so only its metadata is scored." }];
  const message =
    "The file has exactly 1,000 rows, which is what a Socrata portal sends unless asked for more, so it is probably cut short. Open the data set by its link to get every row.";
  return rows === PORTAL_DEFAULT_ROWS && metadata?.columns && !metadata.link ? [{ code: "cut-short", message }] : [];
}

function faultWarnings(column: string, { faults }: ColumnCompliance): Warning[] {
  return faults.map(({ rule, code, cause }) =>
    code === "slow-pattern"
      ? { code, message: `The column ${quoted(column)} is not judged. ${cause}` }
      : { code: "unchecked-constraint", message: `The rule ${quoted(ruleName(rule))} is not checked. ${cause}` },
  );
}

/** The scorecard of a table as an open data set, before any step. */
export async function cardOf(context: QueryContext, request: ScorecardRequest): Promise<Card> {
  const { recipe, name, metadata } = request;
  const bound = await boundTable(context, request);
  const { description, declared } = bound;
  const { rows, missingCells, completeRows } = description;
  const compliance = await complianceOf(context, bound, recipe);
  const settings = columnSettings(recipe, columnNames(bound.table));
  const columns = description.columns.map(
    ({ name: own, missing, notApplicable, completeness, vanished }, column): ColumnCard => {
      const { rules, isJudged, rows: violating, faults } = compliance[column]!;
      const fault = faults.find(({ code }) => code === "slow-pattern")?.cause;
      let breaches = 0;
      violating?.forEach(() => breaches++);
      return {
        name: own,
        alias: [declared.get(column)?.name, declared.get(column)?.label].find((other) => other !== own),
        missing,
        notApplicable,
        completeness,
        vanished,
        standard: standardOf(settings.get(column), declared.get(column)),
        rules: rules.map(describeInColumn),
        breaches: isJudged && !fault ? breaches : null,
        fault,
      };
    },
  );
  const evidence = {
    rows,
    metadata: metadata ? { kind: metadata.kind, link: metadata.link, ...itemsOf(metadata) } : null,
    counts: {
      completeRows: Math.round((completeRows ?? 0) * rows),
      applicableCells: columns.reduce((sum, { notApplicable }) => sum + rows - notApplicable, 0),
      missingCells,
      judgedColumns: columns.filter((column) => column.breaches !== null).length,
      standardColumns: columns.filter((column) => column.breaches === 0).length,
    },
  };
  const faults = columns.flatMap((column, at) => faultWarnings(column.name, compliance[at]!));
  const limited = [...columns.keys()].filter(
    (at) => compliance[at]!.isJudged && compliance[at]!.rules.some(({ check }) => check === "range"),
  );
  const guesses = [...(await profilesOf(context, bound, limited))].flatMap(([at, { reading }]) =>
    guessWarnings(columns[at]!.name, reading),
  );
  const ofSchema = withSchema(recipe, metadata, { name, columns: columnNames(bound.file) }).warnings;
  return {
    name,
    ...metricsOf([evidence]),
    ...evidence,
    columns,
    warnings: [...rowWarnings(rows, metadata), ...ofSchema, ...faults, ...guesses],
  };
}

/** An audit that cannot run on this data set does not cost it the rest of its report. */
export async function auditOf(
  context: QueryContext,
  request: ScorecardRequest,
): Promise<{ audit: ReportedAudit | null; warnings: Warning[] }> {
  const settings = request.recipe.audit;
  if (!settings) return { audit: null, warnings: [] };
  try {
    const { warnings, ...periods } = await audit(context, { ...request, settings });
    return { audit: { settings, asOf: request.asOf, ...periods }, warnings };
  } catch (error) {
    if (!(error instanceof LacunaError) || !["bad-audit", "date-order"].includes(error.code)) throw error;
    return { audit: null, warnings: [{ code: error.code, message: `The audit was left out. ${error.message}` }] };
  }
}

export async function reportOf(
  context: QueryContext,
  request: ScorecardRequest,
  withValues: boolean,
): Promise<DataSetReport> {
  const evaluation = await evaluate(context, { ...request, recipe: { ...request.recipe, steps: [] } });
  const { bound } = evaluation;
  const [scores, card, audited] = [
    scoresOf(evaluation),
    await cardOf(context, request),
    await auditOf(context, request),
  ];
  const violations: Findings["violations"] = new Map();
  for (const [column, found] of (await complianceOf(context, bound, request.recipe)).entries()) {
    if (!found.rows) continue;
    const rows: RowRanges = [];
    found.rows.forEach((row) => addRow(rows, row));
    violations.set(column, {
      rows,
      examples: withValues ? await examplesIn(bound.table, column, found.rows) : undefined,
    });
  }
  const gaps = await missingRows(bound.table.index, backgroundJobOf(context));
  const notes = [...bound.description.warnings, ...card.warnings, ...audited.warnings];
  return {
    ...card,
    context: scores.context,
    score: scores.weighted ? scores.score : null,
    audit: audited.audit,
    fixes: fixList(card, { missingRows: gaps, violations, audit: audited.audit }),
    warnings: withValues
      ? notes.map(({ code, message, line, count }) => ({ code, message, line, count }))
      : notes.map(withoutValues),
  };
}
