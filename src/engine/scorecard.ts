import { LacunaError, type Warning } from "../core/errors.ts";
import { columnSettings } from "../core/gaps/rules.ts";
import type { Job } from "../core/job.ts";
import { withSchema } from "../core/metadata/frictionless.ts";
import { itemsOf, type Metadata } from "../core/metadata/types.ts";
import type { PatternMatcher } from "../core/recipe/pattern.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import {
  type DataSetReport,
  type Findings,
  fixList,
  type ReportedAudit,
  withoutValues,
} from "../core/report/report.ts";
import { addRow, missingRows, type RowRanges } from "../core/report/row-ranges.ts";
import { RowSet } from "../core/rows/row-set.ts";
import { type Breaches, findBreaches } from "../core/scorecard/breaches.ts";
import type { Card, ColumnCard } from "../core/scorecard/card.ts";
import { metricsOf } from "../core/scorecard/metrics.ts";
import { type Standard, standardOf } from "../core/scorecard/standards.ts";
import { quoted } from "../core/wording.ts";
import type { Analysis } from "./analysis.ts";
import type { Subject } from "./subject.ts";
import type { Audit } from "./timeline.ts";
import type { Summary } from "./types.ts";

/** What a Socrata endpoint gives when it is not asked for more. */
const PORTAL_DEFAULT_ROWS = 1000;
const NO_BREACHES: Breaches = { count: 0, rows: null, examples: [] };

export interface DataSet {
  name: string;
  metadata?: Metadata | undefined;
}

/** By column, with the standard that they were found under. An edit to one standard checks only its column. */
const judged = new WeakMap<Analysis, Map<number, { key: string; breaches: Breaches }>>();

function rowWarnings(rows: number, metadata: Metadata | undefined): Warning[] {
  if (rows === 0) return [{ code: "no-rows", message: "The data set has no rows, so only its metadata is scored." }];
  const message =
    "The file has exactly 1,000 rows, which is what a Socrata portal sends unless asked for more, so it is probably cut short. Open the data set by its link to get every row.";
  return rows === PORTAL_DEFAULT_ROWS && metadata?.columns && !metadata.link ? [{ code: "cut-short", message }] : [];
}

/** A table as an open data set: as it is, before any step. */
export class Judge {
  private readonly subject: Subject;
  private readonly analysis: Analysis;
  private readonly recipe: Recipe;
  private readonly match: PatternMatcher;
  private readonly standards: (Standard | null)[];

  constructor(subject: Subject, analysis: Analysis, recipe: Recipe, match: PatternMatcher) {
    this.subject = subject;
    this.analysis = analysis;
    this.recipe = recipe;
    this.match = match;
    const settings = columnSettings(recipe, subject.names);
    this.standards = subject.names.map((_, column) => standardOf(settings.get(column), subject.declared.get(column)));
  }

  async card({ name, metadata }: DataSet): Promise<Card> {
    const { description, declared } = this.subject;
    const { rows, missingCells, completeRows } = description;
    const breaches = await this.breaches();
    const columns = description.columns.map(
      ({ name: own, missing, notApplicable, completeness, vanished }, column): ColumnCard => {
        const found = breaches.get(column);
        return {
          name: own,
          alias: [declared.get(column)?.name, declared.get(column)?.label].find((other) => other !== own),
          missing,
          notApplicable,
          completeness,
          vanished,
          standard: this.standards[column]!,
          breaches: found && !found.fault ? found.count : null,
          fault: found?.fault,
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
    const faults = columns.flatMap(({ name: own, fault }) =>
      fault ? [{ code: "slow-pattern", message: `The column ${quoted(own)} is not judged. ${fault}` }] : [],
    );
    const names = this.subject.table.columns.map((column) => column.name);
    const ofSchema = withSchema(this.recipe, metadata, { name, columns: names }).warnings;
    return {
      name,
      ...metricsOf([evidence]),
      ...evidence,
      columns,
      warnings: [...rowWarnings(rows, metadata), ...ofSchema, ...faults],
    };
  }

  async report(
    dataSet: DataSet,
    summary: Summary,
    runAudit: (() => Promise<Audit>) | undefined,
    withValues: boolean,
  ): Promise<DataSetReport> {
    const { index, description } = this.subject;
    const card = await this.card(dataSet);
    const { audit, warnings } = await this.audited(runAudit);
    const breaches: Findings["breaches"] = new Map();
    for (const [column, found] of await this.breaches()) {
      const rows: RowRanges = [];
      found.rows?.forEach((row) => addRow(rows, row));
      breaches.set(column, { rows, examples: withValues ? found.examples : undefined });
    }
    const gaps = await this.analysis.once("missing rows", description.key, (job) => missingRows(index, job));
    const notes = [...description.warnings, ...card.warnings, ...warnings];
    return {
      ...card,
      context: summary.context,
      score: summary.weighted ? summary.score : null,
      audit,
      fixes: fixList(card, { missingRows: gaps, breaches, audit }),
      warnings: withValues
        ? notes.map(({ code, message, line, count }) => ({ code, message, line, count }))
        : notes.map(withoutValues),
    };
  }

  async rowsBreaking(column: number): Promise<RowSet> {
    return (await this.breaches()).get(column)?.rows ?? new RowSet(this.subject.table.rowCount);
  }

  /** An audit that cannot run on this data set does not cost it the rest of its report. */
  private async audited(
    run: (() => Promise<Audit>) | undefined,
  ): Promise<{ audit: ReportedAudit | null; warnings: Warning[] }> {
    if (!run) return { audit: null, warnings: [] };
    try {
      const { warnings, ...audit } = await run();
      return { audit: { settings: this.recipe.audit!, ...audit }, warnings };
    } catch (error) {
      if (!(error instanceof LacunaError) || !["bad-audit", "date-order"].includes(error.code)) throw error;
      return { audit: null, warnings: [{ code: error.code, message: `The audit was left out. ${error.message}` }] };
    }
  }

  /** Of the columns that have a standard and a present value. */
  private breaches(): Promise<Map<number, Breaches>> {
    const { subject, analysis, recipe, standards } = this;
    const { columns, key: tableKey } = subject.description;
    const known = judged.get(analysis) ?? judged.set(analysis, new Map()).get(analysis)!;
    const places = [...standards.keys()].filter((column) => standards[column] && columns[column]!.completeness);
    const find = async (job: Job): Promise<Map<number, Breaches>> => {
      const profiles = await analysis.profilesOf(places, recipe, job);
      const checks = places.map((column) => {
        const { reading, misfits } = profiles.get(column)!;
        const standard = standards[column]!;
        // The profile has already shown whether every value fits the type.
        const isKnownSound = misfits === 0 && Object.keys(standard).join() === "type";
        return { column, standard, reading, isKnownSound, key: JSON.stringify([standard, reading]) };
      });
      const stale = checks.filter(({ column, key, isKnownSound }) => !isKnownSound && known.get(column)?.key !== key);
      const found = await findBreaches(subject.table, stale, this.match, job);
      stale.forEach(({ column, key }, at) => known.set(column, { key, breaches: found[at]! }));
      return new Map(
        checks.map(({ column, isKnownSound }) => [column, isKnownSound ? NO_BREACHES : known.get(column)!.breaches]),
      );
    };
    return analysis.once("breaches", [tableKey, standards], find, true);
  }
}
