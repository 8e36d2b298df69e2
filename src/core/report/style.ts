import { html } from "./markup.ts";

export const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --page: #fff;
    --text: #181c25;
    --muted: #5b6373;
    --line: #e2e5ea;
    --accent: #4258d6;
    --missing: #e8710a;
    --good: #146c43;
    --warn: #8a5300;
    --bad: #b3261e;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --page: #171a21;
      --text: #e7e9ee;
      --muted: #9ca4b5;
      --line: #292e39;
      --accent: #8194f8;
      --missing: #f5923e;
      --good: #6fd3a0;
      --warn: #f0bd62;
      --bad: #f59a93;
    }
  }
  * {
    box-sizing: border-box;
    print-color-adjust: exact;
  }
  body {
    max-width: 860px;
    margin: 0 auto;
    padding: 40px 24px;
    background: var(--page);
    color: var(--text);
    font:
      14px/1.5 system-ui,
      sans-serif;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  h1,
  h2,
  h3 {
    margin: 0;
    line-height: 1.25;
    break-after: avoid;
  }
  h1 {
    font-size: 26px;
  }
  h2 {
    margin: 2em 0 0.5em;
    font-size: 1.15em;
  }
  h3 {
    margin: 1.5em 0 0.5em;
    font-size: 1em;
  }
  p {
    margin: 6px 0;
  }
  header p {
    margin: 4px 0;
  }
  .muted,
  th {
    color: var(--muted);
  }
  .good {
    color: var(--good);
  }
  .bad {
    color: var(--bad);
  }
  .warn {
    color: var(--warn);
  }
  .note,
  small {
    font-size: 0.88em;
  }
  small {
    display: block;
    color: var(--muted);
  }
  .verdict {
    margin: 1.3em 0 1em;
    padding: 0.9em 1.2em;
    border-left: 4px solid;
    border-radius: 0 10px 10px 0;
    background: color-mix(in srgb, currentColor 7%, var(--page));
  }
  .verdict p {
    margin: 2px 0 0;
    color: var(--text);
    font-size: 1.3em;
    line-height: 1.35;
  }
  .details {
    margin-top: 3.5em;
    border-top: 2px solid var(--line);
  }
  .metrics {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
    margin: 1em 0;
    break-inside: avoid;
  }
  .metrics > div {
    flex: 1 1 150px;
    padding: 0.8em 1em;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .metrics strong {
    display: block;
    font-size: 1.85em;
    line-height: 1.3;
  }
  .metrics small {
    margin-top: 0.4em;
  }
  .metrics p {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    margin: 4px 0 0;
    overflow-wrap: normal;
    font-size: 0.85em;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 0.35em 0 0.35em 1.1em;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
    vertical-align: baseline;
  }
  tr > :first-child {
    padding-left: 0;
  }
  thead th {
    font-size: 0.88em;
    font-weight: 600;
    overflow-wrap: normal;
  }
  tbody th {
    min-width: 8em;
    color: inherit;
  }
  tr,
  figure,
  .fixes > li {
    break-inside: avoid;
  }
  tfoot :is(th, td) {
    color: inherit;
    font-weight: 600;
  }
  .number {
    text-align: right;
  }
  td.number {
    width: 1%;
    white-space: nowrap;
  }
  .bar {
    display: block;
    min-width: 70px;
    height: 6px;
    margin: 4px 0 2px;
    border-radius: 3px;
    background: var(--line);
  }
  .bar span {
    display: block;
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
  }
  .bar.missing span {
    min-width: 2px;
    background: var(--missing);
  }
  td:has(> .bar) {
    width: 22%;
  }
  .fixes {
    margin: 0;
    padding-left: 1.9em;
  }
  .fixes > li {
    margin-bottom: 0.6em;
  }
  .fixes > li::marker {
    color: var(--muted);
  }
  b {
    font-weight: 600;
  }
  figure {
    margin: 0;
  }
  svg {
    display: block;
    width: 100%;
    overflow: visible;
  }
  svg text {
    fill: var(--muted);
    font-size: 11px;
  }
  svg rect,
  svg circle {
    fill: var(--accent);
  }
  svg .fail {
    fill: var(--bad);
  }
  svg .pending {
    fill: var(--muted);
  }
  svg line {
    stroke: var(--line);
  }
  svg .series {
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linecap: round;
  }
  svg .value {
    fill: var(--text);
    font-weight: 600;
    paint-order: stroke;
    stroke: var(--page);
    stroke-width: 3;
  }
  .trend {
    padding: 0 50px 0 40px;
  }
  footer {
    margin-top: 2.5em;
    padding-top: 12px;
    border-top: 1px solid var(--line);
    font-size: 12px;
  }
  @media screen and (max-width: 560px) {
    body {
      padding: 20px 16px;
    }
    h1 {
      font-size: 22px;
    }
    .wide {
      display: none;
    }
  }
  @page {
    margin: 14mm 16mm;
    @bottom-right {
      content: "Made with Lacuna · " counter(page) " / " counter(pages);
      color: #5b6373;
      font:
        10px system-ui,
        sans-serif;
    }
  }
  @media print {
    body {
      padding: 0;
      font-size: 11.5px;
      line-height: 1.35;
    }
    h1 {
      font-size: 20px;
    }
    h2 {
      margin-top: 1.5em;
    }
    section:not(:has(tr:nth-child(9), li:nth-child(4))) {
      break-inside: avoid;
    }
    footer {
      display: none;
    }
    figure,
    .note {
      break-before: avoid;
    }
    .details {
      margin: 0;
      border: 0;
      break-before: page;
    }
  }
</style>`;
