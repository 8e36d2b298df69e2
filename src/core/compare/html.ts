import { bar } from "../report/charts.ts";
import { type Content, html, type Markup } from "../report/markup.ts";
import { masthead, note, pageHtml, section, table, tile, type Tone, verdictBox } from "../report/page.ts";
import { formatCount, formatPercent, listed, plural, quoted, shortened } from "../wording.ts";
import { changedColumnsOf } from "./report.ts";
import type { Comparison, Finding, FindingChart, KeyedRows, OldAndNew } from "./types.ts";
import { formatPoints } from "./verdict.ts";
import { describeColumns, describeKeys, mainContributions } from "./wording.ts";

/** A score that moves by less than this has not got better or worse. */
const LEAST_CHANGE = 0.005;
const [MOST_CHARTS, MOST_FINDINGS, MOST_COLUMNS] = [20, 100, 20];

export interface ComparisonPage {
  names: OldAndNew<string>;
  comparison: Comparison;
  keyed: KeyedRows | null;
  made: Date;
}

const STYLE = html`<style>
  .finding {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 4px 32px;
    padding: 0.7em 0;
    border-top: 1px solid var(--line);
    break-inside: avoid;
  }
  .finding > p {
    margin: 0;
  }
  .pairs {
    display: grid;
    grid-template-columns: 11em 1fr 4.5em;
    gap: 0 10px;
    align-content: start;
    align-items: center;
    font-size: 0.85em;
    line-height: 1.25;
  }
  .pairs .label {
    grid-row: span 2;
    padding: 0.5em 0;
  }
  .pairs :is(.bar.old, .was) {
    align-self: end;
  }
  .pairs :is(.bar.new, .is) {
    align-self: start;
  }
  .pairs .bar,
  .parts .bar {
    min-width: 0;
    height: 8px;
    margin: 3px 0;
    background: none;
  }
  :is(.pairs, .parts) .bar span {
    min-width: 2px;
  }
  .bar.old span,
  .swatch.old {
    background: color-mix(in srgb, var(--muted) 55%, var(--page));
  }
  .swatch {
    display: inline-block;
    width: 1.4em;
    height: 8px;
    border-radius: 3px;
    background: var(--accent);
  }
  .parts {
    display: grid;
    grid-template-columns: 1fr 1fr;
    width: min(36vw, 400px);
  }
  .parts .bar span {
    background: currentColor;
  }
  .parts .bad {
    border-right: 1px solid var(--line);
    border-radius: 0;
    direction: rtl;
  }
  @media screen and (max-width: 560px) {
    .finding {
      grid-template-columns: 1fr;
    }
  }
</style>`;

function toneOf({ score, findings, columns }: Comparison): [Tone, string] {
  if (score.new === null) return ["bad", "Empty"];
  const change = score.new - (score.old ?? score.new);
  if (change <= -LEAST_CHANGE) return ["bad", "Worse than before"];
  if (findings.length + columns.added.length + columns.removed.length > 0) return ["warn", "Changed"];
  return ["good", change >= LEAST_CHANGE ? "Better than before" : "Much as before"];
}

function pairChart({ unit, bars }: FindingChart): Markup {
  const largest = Math.max(...bars.flatMap((pair) => [pair.old, pair.new]));
  const figure = unit === "share" ? formatPercent : formatCount;
  return html`<div class="pairs">
    ${bars.map(
      (pair) =>
        html`<span class="label">${shortened(pair.label, 40)}</span> ${bar(pair.old / largest, "old")}<span
            class="number muted was"
            >${figure(pair.old)}</span
          >
          ${bar(pair.new / largest, "new")}<span class="number is">${figure(pair.new)}</span>`,
    )}
  </div>`;
}

function findingList(findings: readonly Finding[]): Content {
  const unlisted = findings.length - MOST_FINDINGS;
  return (
    findings.length > 0 && [
      note(html`The largest first. <span class="swatch old"></span> Old <span class="swatch"></span> New`),
      findings.slice(0, MOST_CHARTS).map(
        ({ message, chart }) =>
          html`<div class="finding">
            <p>${message}</p>
            ${pairChart(chart)}
          </div>`,
      ),
      findings.slice(MOST_CHARTS, MOST_FINDINGS).map(({ message }) => html`<p>${message}</p>`),
      unlisted > 0 && note(`And ${plural(unlisted, "smaller change")}.`),
    ]
  );
}

function contributionTable({ contributions }: Comparison): Content {
  const parts = mainContributions(contributions);
  const largest = Math.max(...parts.map(({ change }) => Math.abs(change)));
  return table(parts, [
    { heading: "Column", cell: ({ column }) => shortened(column, 120) },
    {
      heading: "",
      kind: "number",
      cell: ({ change }) =>
        html`<div class="parts">
          ${bar(Math.max(0, -change / largest), "bad")}${bar(Math.max(0, change / largest), "good")}
        </div>`,
    },
    { heading: "Points", kind: "number", cell: ({ change }) => formatPoints(change) },
  ]);
}

function keyedRows(keyed: KeyedRows): Content {
  const columns = changedColumnsOf(keyed);
  const matched = keyed.counts.changed + keyed.counts.unchanged;
  return [
    html`<p>${describeKeys(keyed)}.</p>`,
    table(columns.slice(0, MOST_COLUMNS), [
      { heading: "Column", cell: ({ column }) => shortened(column, 120) },
      { heading: "Rows changed", kind: "number", cell: ({ changed }) => formatCount(changed) },
      { heading: "Of those in both", kind: "number", cell: ({ changed }) => formatPercent(changed / matched) },
    ]),
    columns.length > MOST_COLUMNS && note(`And ${plural(columns.length - MOST_COLUMNS, "more column")}.`),
  ];
}

/** One self-contained page to forward. Its findings quote values, and it lists no rows. */
export function comparisonHtml({ names, comparison, keyed, made }: ComparisonPage): string {
  const { score, rows, columns, findings, context, verdict, leftOut } = comparison;
  const was = (figure: string): Markup => html`<small>was ${figure}</small>`;
  return pageHtml(`${names.new} compared with ${names.old}`, [
    STYLE,
    masthead(
      "Comparison of two deliveries",
      made,
      names.new,
      `Compared with ${names.old}, under the weights of ${quoted(context)}.`,
    ),
    verdictBox(...toneOf(comparison), verdict),
    html`<div class="metrics">
      ${tile("Score", formatPercent(score.new), was(formatPercent(score.old)))}
      ${tile("Rows", formatCount(rows.new), was(formatCount(rows.old)))}
    </div>`,
    leftOut.map(note),
    section("Each column’s part in the change of score", contributionTable(comparison)),
    section(
      "Columns",
      describeColumns(columns).map((sentence) => html`<p>${sentence}</p>`),
    ),
    section("What stands out", findingList(findings)),
    keyed && section(`Rows by ${listed(keyed.key.map(quoted))}`, keyedRows(keyed)),
  ]);
}
