import { metricLines, metricsOf } from "../scorecard/metrics.ts";
import { formatCount, formatPercent, listed, plural } from "../wording.ts";
import { type AssessedRule, type Assessment, counts, type Finding, hasInvalid, type Trend } from "./assessment.ts";
import { bar, trendChart } from "./charts.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { masthead, note, section, table, tile, verdictBox } from "./page.ts";
import { verdictOf } from "./verdict.ts";
import {
  clipped,
  describeBreaks,
  describeFinding,
  describeReach,
  describeTrend,
  lowestOf,
  named,
  periodName,
} from "./wording.ts";

// With the lengths to which names are cut, these keep the page on one sheet of A4 or Letter.
export const FIRST_PAGE = { rules: 4, findings: 3, dataSets: 4, ruleLength: 100 };

const TONES = { pass: "good", warn: "warn", fail: "bad" } as const;

function about({ score, columns, steps, before, trend, isSummary }: Assessment): string {
  const stage = before
    ? `After ${plural(steps.count - steps.skipped, "cleaning step")}, not as delivered`
    : `As delivered${steps.count > 0 ? ", before any cleaning" : ""}`;
  const parts = [
    stage,
    trend?.by === "file" && plural(trend.points.length, "file"),
    plural(score.rows, "row"),
    plural(columns.length, "column"),
    isSummary && "From a summary of counts",
  ];
  return parts.filter(Boolean).join(" · ");
}

function figures({ score, columns, rules, before, openData }: Assessment): Content {
  if (score.rows === 0) return false;
  const met = rules.filter(({ status }) => status === "pass").length;
  const failing = rules.filter(({ status }) => status === "fail").length;
  const warning = rules.length - met - failing;
  const unmet = [failing > 0 && plural(failing, "failure"), warning > 0 && plural(warning, "warning")]
    .filter(Boolean)
    .join(", ");
  const meaning = (text: string): Markup => html`<small>${text}</small>`;
  const isEven = columns.every((column) => column.weight === columns[0]!.weight && !column.required);
  const share = `Values that are present${hasInvalid(columns) ? " and valid" : ""}${isEven ? "" : ", by importance"}`;
  const metrics = metricsOf(openData);
  const { overall } = metrics;
  const judged = metricLines(metrics).flatMap(({ label, value }) => (value === null ? [] : label.toLowerCase()));
  return html`<div class="metrics">
    ${
      score.mean !== null && [
        tile("Score", formatPercent(score.mean), [
          bar(score.mean),
          meaning(before ? `${formatPercent(before.score)} as delivered, in ${plural(before.rows, "row")}` : share),
        ]),
        tile("Sound rows", formatPercent(score.perfect), [
          bar(score.perfect),
          meaning(
            `Rows with nothing missing${hasInvalid(columns) ? " or invalid" : ""}${columns.every(counts) ? "" : " in the columns that count"}`,
          ),
        ]),
      ]
    }
    ${rules.length > 0 && tile("Rules met", `${formatCount(met)} of ${formatCount(rules.length)}`, [bar(met / rules.length), meaning(unmet)])}
    ${openData.length > 0 && tile("As open data", formatPercent(overall), [bar(overall), meaning(judged.length > 0 ? `For ${listed(judged)}` : "")])}
  </div>`;
}

export const scoreTable = (heading: string, points: Trend["points"], length: number): Content =>
  table(points, [
    { heading, cell: ({ label }) => clipped(label, length) },
    { heading: "Rows", kind: "number", cell: ({ rows }) => formatCount(rows) },
    { heading: "Score", kind: "number", cell: ({ score }) => formatPercent(score) },
    { heading: "", kind: "wide", cell: ({ score }) => bar(score) },
  ]);

function trendSection(trend: Trend | null): Content {
  const ranked = lowestOf(trend?.points ?? []);
  if (!trend || ranked.length < 2) return false;
  const { by, column } = trend;
  const points = trend.points.map((point) =>
    column === undefined ? point : { ...point, label: periodName(point.label) },
  );
  const sentence = describeTrend({ by, points });
  const isFlat = formatPercent(ranked[0]!.score) === formatPercent(ranked.at(-1)!.score);
  return section(`Score by ${by}${column === undefined ? "" : ` of ${named(column, 40)}`}`, [
    html`<p>${sentence}</p>`,
    by === "data set"
      ? scoreTable(
          points.length > FIRST_PAGE.dataSets ? "Lowest scores" : "Data set",
          ranked.slice(0, FIRST_PAGE.dataSets),
          50,
        )
      : !isFlat && trendChart(points, sentence),
  ]);
}

/** Failures before warnings, and then by the rows that break them. */
export const unmetRules = (rules: readonly AssessedRule[]): AssessedRule[] =>
  rules
    .filter(({ status }) => status !== "pass")
    .toSorted((a, b) => Number(b.status === "fail") - Number(a.status === "fail") || b.broken - a.broken);

export const ruleTable = (rules: readonly AssessedRule[], rows: number, isWhole: boolean): Content =>
  table(rules, [
    {
      heading: "Rule",
      cell: ({ name, fault }) => [
        clipped(name, isWhole ? 400 : FIRST_PAGE.ruleLength),
        isWhole && fault && html`<small>${fault}</small>`,
      ],
    },
    { heading: "Broken in", kind: "number", cell: (rule) => describeBreaks(rule, rows) },
    {
      heading: "Result",
      kind: "number",
      cell: ({ status }) => html`<b class="${TONES[status]}">${status === "fail" ? "Fails" : "Warning"}</b>`,
    },
  ]);

export function findingItem(finding: Finding, length: number, below: Content): Markup {
  const [subject, rest] = describeFinding(finding, length);
  return html`<li><b>${subject}</b> ${rest}<small>${below}</small></li>`;
}

function problemSection({ findings }: Assessment): Content {
  const shown = findings.slice(0, FIRST_PAGE.findings);
  const heading = findings.length > shown.length ? "The three largest problems" : "Problems";
  return section(
    heading,
    shown.length > 0 &&
      html`<ol class="fixes">
        ${shown.map((finding) => findingItem(finding, 56, describeReach(finding)))}
      </ol>`,
  );
}

/** The verdict, the main figures and the largest problems, for a reader who reads no further. */
export function firstPage(assessment: Assessment, made: Date): Content {
  const { status, label, sentence } = verdictOf(assessment);
  const unmet = unmetRules(assessment.rules);
  const more = unmet.length - FIRST_PAGE.rules;
  return [
    masthead("Data quality report", made, clipped(assessment.name, 90), about(assessment)),
    verdictBox(TONES[status], label, sentence),
    figures(assessment),
    trendSection(assessment.trend),
    section("Rules that are not met", [
      ruleTable(unmet.slice(0, FIRST_PAGE.rules), assessment.score.rows, false),
      more > 0 && note(`And ${formatCount(more)} more, in the details.`),
    ]),
    problemSection(assessment),
  ];
}
