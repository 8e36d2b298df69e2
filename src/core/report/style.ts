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
    margin-top: 48px;
    padding-top: 24px;
    border-top: 2px solid var(--line);
    font-size: 20px;
  }
  h3 {
    margin: 32px 0 10px;
    font-size: 15px;
  }
  p {
    margin: 6px 0;
  }
  .muted,
  th,
  summary {
    color: var(--muted);
  }
  .good {
    color: var(--good);
  }
  .bad {
    color: var(--bad);
  }
  .metrics {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
    gap: 12px;
    margin: 20px 0;
    break-inside: avoid;
  }
  .metrics > div {
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .metrics strong {
    display: block;
    font-size: 26px;
  }
  .metrics p {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    margin: 4px 0 0;
    overflow-wrap: normal;
    font-size: 12px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 5px 12px 5px 0;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
    vertical-align: baseline;
  }
  thead th {
    font-size: 12px;
    font-weight: 600;
    overflow-wrap: normal;
  }
  tbody th {
    min-width: 13em;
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
  .fixes {
    margin: 0;
    padding-left: 28px;
  }
  .fixes > li {
    margin-bottom: 10px;
  }
  .fixes p,
  details {
    margin: 2px 0;
    font-size: 12px;
  }
  summary {
    cursor: pointer;
  }
  figure {
    margin: 0;
  }
  svg {
    display: block;
    width: 100%;
  }
  svg text {
    fill: var(--muted);
    font-size: 11px;
  }
  svg rect {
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
  footer {
    margin-top: 48px;
    padding-top: 12px;
    border-top: 1px solid var(--line);
    font-size: 12px;
  }
  @page {
    margin: 18mm;
  }
  @media print {
    details:not([open]) {
      display: none;
    }
    body {
      padding: 0;
      font-size: 12px;
    }
    h3 + p {
      break-inside: avoid;
    }
    figure {
      break-before: avoid;
    }
    h2 {
      break-before: page;
      border: 0;
      margin: 0;
    }
  }
</style>`;
