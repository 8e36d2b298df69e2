import { hasItem, ITEM_LABELS, METADATA_ITEMS } from "../metadata/types.ts";
import { describeItem } from "../metadata/wording.ts";
import { type Card, describeDifferences, namesOf, type Scorecard, scorecardOf } from "../scorecard/card.ts";
import { metricLines, type Metrics } from "../scorecard/metrics.ts";
import { formatCount, formatPercent, listed } from "../wording.ts";
import type { Assessment } from "./assessment.ts";
import { bar } from "./charts.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { note, section, table, tile } from "./page.ts";
import { clipped } from "./wording.ts";

const [MOST_DATA_SETS, MOST_DIFFERENCES] = [24, 6];

const metricTiles = (metrics: Metrics): Markup =>
  html`<div class="metrics">
    ${tile("Overall", formatPercent(metrics.overall), bar(metrics.overall))}
    ${metricLines(metrics).map(({ label, value, parts }) =>
      tile(label, formatPercent(value), [
        bar(value),
        parts.map((part) => html`<p><span class="muted">${part.label}</span> ${formatPercent(part.value)}</p>`),
      ]),
    )}
  </div>`;

function lacking({ metadata }: Card): string | false {
  if (!metadata) return "No metadata came with the data.";
  const items = METADATA_ITEMS.filter((item) => !hasItem(metadata, item)).map((item) =>
    ITEM_LABELS[item].toLowerCase(),
  );
  return items.length > 0 && `Add to the metadata: ${listed(items, items.length, items.length)}.`;
}

function metadataTable({ metadata, name }: Card): Content {
  if (!metadata) return html`<p>No metadata came with the data, so what depends on it is not scored.</p>`;
  const rows = METADATA_ITEMS.map((item) => ({ label: ITEM_LABELS[item], text: describeItem(metadata, item) }));
  return table(
    [...rows, { label: "Data", text: metadata.link ?? name }],
    [
      { heading: "Metadata", cell: ({ label }) => label },
      { heading: "Value", cell: ({ text }) => (text ? clipped(text, 300) : html`<span class="bad">Not given</span>`) },
    ],
  );
}

function sideBySide(scorecard: Scorecard): Content {
  const names = namesOf(scorecard.datasets);
  const cards = scorecard.datasets.map((card, at) => ({ card, name: names[at]! }));
  const more = cards.length - MOST_DATA_SETS;
  const differences = describeDifferences(scorecard);
  if (more > 0) cards.sort((a, b) => (a.card.overall ?? 0) - (b.card.overall ?? 0));
  return [
    table(cards.slice(0, MOST_DATA_SETS), [
      { heading: "Data set", cell: ({ card, name }) => html`${clipped(name, 160)}<small>${lacking(card)}</small>` },
      ...metricLines(scorecard).map(({ label }, at) => ({
        heading: label,
        kind: "number wide" as const,
        cell: ({ card }: (typeof cards)[number]) => formatPercent(metricLines(card)[at]!.value),
      })),
      { heading: "Overall", kind: "number", cell: ({ card }) => formatPercent(card.overall) },
    ]),
    more > 0 && note(`And ${formatCount(more)} more, which score no lower.`),
    differences.length > 0 && html`<h3>Columns that differ</h3>`,
    differences
      .slice(0, MOST_DIFFERENCES)
      .map(([heading, columns]) => html`<p><span class="muted">${heading}:</span> ${clipped(columns, 600)}</p>`),
    differences.length > MOST_DIFFERENCES &&
      note(`And ${formatCount(differences.length - MOST_DIFFERENCES)} more such groups.`),
  ];
}

export function openDataSections({ openData }: Assessment): Content {
  if (openData.length === 0) return false;
  const scorecard = scorecardOf(openData);
  return section("As open data", [
    metricTiles(scorecard),
    openData.length === 1 ? metadataTable(openData[0]!) : sideBySide(scorecard),
    note(
      "These figures describe the data as delivered, and count every column alike. Traceability asks whether the metadata says who made the data, when, and how it has been updated. Compliance asks whether each column meets its rules, and whether the metadata has the four items of the e-Government Metadata Standard (eGMS): source, creation date, category and title. A dash marks what could not be scored.",
    ),
  ]);
}
