import { ITEM_LABELS, METADATA_ITEMS, METADATA_KINDS } from "../metadata/types.ts";
import { describeItem } from "../metadata/wording.ts";
import { type ColumnCard, describeDifferences, namesOf, type Scorecard } from "../scorecard/card.ts";
import { metricLines, type Metrics } from "../scorecard/metrics.ts";
import { formatCount, formatPercent, plural, quoted } from "../wording.ts";
import { bar, histogramChart, periodChart } from "./charts.ts";
import { type Content, html, type Markup } from "./markup.ts";
import type { DataSetReport, Fix, ReportedAudit } from "./report.ts";
import { type RowRanges, rowsListed } from "./row-ranges.ts";
import { STYLE } from "./style.ts";

const RANGES_IN_VIEW = 30;

function metricTiles(metrics: Metrics): Markup {
  const tile = (label: string, value: number | null, lines: Content): Markup =>
    html`<div>${label}<strong>${formatPercent(value)}</strong>${bar(value)}${lines}</div>`;
  const lines = metricLines(metrics);
  const judged = lines.filter(({ value }) => value !== null).length;
  return html`<div class="metrics">
    ${tile("Overall", metrics.overall, html`<p class="muted">${judged === lines.length ? "The mean of the three metrics" : "The mean of the metrics that could be scored"}</p>`)}
    ${lines.map(({ label, value, parts }) =>
      tile(
        label,
        value,
        parts.map((part) => html`<p><span class="muted">${part.label}</span> ${formatPercent(part.value)}</p>`),
      ),
    )}
  </div>`;
}

const rangesText = (ranges: RowRanges): string =>
  ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");

function fixItem({ message, cells = 0, rows = [], examples }: Fix): Markup {
  const [first, rest] = [rows.slice(0, RANGES_IN_VIEW), rows.slice(RANGES_IN_VIEW)];
  const more = (ranges: RowRanges): string =>
    cells > rowsListed(ranges) ? ` and ${formatCount(cells - rowsListed(ranges))} more` : "";
  return html`<li>
    ${message} ${examples && html`<p class="muted">Such as ${examples.map(quoted).join(", ")}</p>`}
    ${first.length > 0 && html`<p class="muted">${cells === 1 ? "Row" : "Rows"} ${rangesText(first)}${more(first)}</p>`}
    ${
      rest.length > 0 &&
      html`<details>
        <summary>More rows</summary>
        ${rangesText(rest)}${more(rows)}
      </details>`
    }
  </li>`;
}

function verdict({ rules, breaches, fault }: ColumnCard): Content {
  if (rules.length === 0) return "";
  if (breaches === null) return html`<span class="muted">${fault ? "Not scored" : "No values"}</span>`;
  return breaches > 0
    ? html`<span class="bad">${plural(breaches, "violation")}</span>`
    : html`<span class="good">Met</span>`;
}

function columnTable({ columns }: DataSetReport): Markup {
  const hasRules = columns.some(({ rules }) => rules.length > 0);
  return html`<table>
    <thead>
      <tr>
        <th>Column</th>
        <th class="number">Missing</th>
        <th>Share missing</th>
        <th class="number">Complete</th>
        ${
          hasRules &&
          html`<th>Rules</th>
            <th class="number">Values</th>`
        }
      </tr>
    </thead>
    <tbody>
      ${columns.map(
        (column) =>
          html`<tr>
            <th scope="row">${column.name}</th>
            <td class="number">${formatCount(column.missing)}</td>
            <td>${bar(1 - (column.completeness ?? 1), "missing")}</td>
            <td class="number">${formatPercent(column.completeness)}</td>
            ${
              hasRules &&
              html`<td class="muted">${column.rules.join("; ")}</td>
                <td class="number">${verdict(column)}</td>`
            }
          </tr>`,
      )}
    </tbody>
  </table>`;
}

function auditSection({ settings, asOf, learned, periods, undated }: ReportedAudit): Markup {
  const count = (status: string): string => formatCount(periods.filter((period) => period.status === status).length);
  return html`<h3>Rows over time</h3>
    <p>
      ${plural(periods.length, settings.every ?? "day")} by
      ${quoted(settings.column)}${asOf && `, as of ${asOf.replace("T", " ")} (${settings.timeZone ?? "UTC"})`}:
      ${count("pass")} pass, ${count("fail")} fail, ${count("pending")} pending.
      ${undated > 0 && `${plural(undated, "row has", "rows have")} no valid timestamp.`}
      ${learned && `Learned: ${learned}.`}
    </p>
    ${periods.length > 0 && html`<figure>${periodChart(periods)}</figure>`}`;
}

function metadataSection({ metadata }: DataSetReport): Markup {
  if (!metadata)
    return html`<h3>Metadata</h3>
      <p>None came with the data, so traceability and eGMS are not scored.</p>`;
  return html`<h3>Metadata <span class="muted">· ${METADATA_KINDS[metadata.kind]}</span></h3>
    <table>
      ${METADATA_ITEMS.map(
        (item) =>
          html`<tr>
            <th scope="row" style="width:160px">${ITEM_LABELS[item]}</th>
            <td>${describeItem(metadata, item) ?? html`<span class="bad">Not given</span>`}</td>
          </tr>`,
      )}
    </table>`;
}

function dataSetSection(report: DataSetReport): Markup {
  const { name, rows, columns, metadata, fixes, score, context, audit, warnings } = report;
  // Without a title, the heading is the file's name already.
  const origin = metadata?.link ?? (metadata?.title && name);
  return html`<p class="muted">
      ${origin && `${origin} · `}${plural(rows, "row")} · ${plural(columns.length, "column")}
    </p>
    ${metricTiles(report)} ${warnings.map(({ message }) => html`<p><strong>Note.</strong> ${message}</p>`)}
    <h3>What to fix</h3>
    ${
      fixes.length > 0
        ? html`<ol class="fixes">
            ${fixes.map(fixItem)}
          </ol>`
        : html`<p>Nothing was found.</p>`
    }
    ${fixes.some((fix) => fix.rows) && html`<p class="muted">Row 1 is the first record${metadata?.link ? ", in the order of the portal's :id" : ", not counting a header"}.</p>`}
    <h3>Columns</h3>
    ${columnTable(report)}
    ${
      score &&
      rows > 0 &&
      html`<h3>Row scores</h3>
        <p>
          The mean is ${formatPercent(score.mean)} with the weights of ${quoted(context)}, and
          ${formatPercent(score.perfect)} of rows score 1. Bar heights follow the square root of the count.
        </p>
        <figure>${histogramChart(score.histogram)}</figure>`
    }
    ${audit && auditSection(audit)} ${metadataSection(report)}`;
}

function comparison(scorecard: Scorecard<DataSetReport>, names: readonly string[]): Markup {
  const { datasets, differingColumns } = scorecard;
  const row = (name: string, rows: number, metrics: Metrics): Markup =>
    html`<tr>
      <th scope="row">${name}</th>
      <td class="number">${formatCount(rows)}</td>
      ${[...metricLines(metrics).map(({ value }) => value), metrics.overall].map((value) => html`<td class="number">${formatPercent(value)}</td>`)}
    </tr>`;
  return html`${metricTiles(scorecard)}
    <table>
      <thead>
        <tr>
          <th>Data set</th>
          ${["Rows", ...metricLines(scorecard).map(({ label }) => label), "Overall"].map((label) => html`<th class="number">${label}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${datasets.map((each, at) => row(names[at]!, each.rows, each))}
      </tbody>
      <tfoot>
        ${row(
          "Pooled",
          datasets.reduce((sum, { rows }) => sum + rows, 0),
          scorecard,
        )}
      </tfoot>
    </table>
    <h3>Columns that differ</h3>
    ${differingColumns.length === 0 && html`<p>All have the same columns.</p>`}
    ${describeDifferences(scorecard).map(([heading, columns]) => html`<p><span class="muted">${heading}:</span> ${columns}</p>`)}`;
}

/** One page that needs no script, font or other file. */
export function reportHtml(scorecard: Scorecard<DataSetReport>, made: Date): string {
  const { datasets } = scorecard;
  const names = namesOf(datasets);
  const title = datasets.length === 1 ? names[0]! : `${datasets.length} data sets`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Data quality report: ${title}</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <p class="muted">Data quality report · ${made.toLocaleDateString("en-GB", { dateStyle: "long" })}</p>
          <h1>${title}</h1>
          ${
            datasets.length === 1
              ? dataSetSection(datasets[0]!)
              : [
                  comparison(scorecard, names),
                  datasets.map(
                    (each, at) =>
                      html`<h2>${names[at]}</h2>
                        ${dataSetSection(each)}`,
                  ),
                ]
          }
        </main>
        <footer class="muted">
          <p>
            Traceability is the mean of creation (the source, counted twice, and the creation date) and updates (a list
            of updates, and the last update date). Completeness is the mean of the shares of cells that have a value and
            of rows without a gap. Compliance is the mean of the share of columns whose values all meet their rules, and
            of the four e-Government Metadata Standard (eGMS) items: source, creation date, category and title. A dash
            marks what could not be scored, which is left out of its mean.
          </p>
          <p>Made with Lacuna.</p>
        </footer>
      </body>
    </html>`.text;
}
