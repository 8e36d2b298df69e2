import { type Content, html, type Markup } from "./markup.ts";
import { STYLE } from "./style.ts";

export type Tone = "good" | "warn" | "bad";

/** One file that needs no script, font or other file. */
export const pageHtml = (title: string, content: Content): string =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <main>${content}</main>
        <footer class="muted">Made with Lacuna.</footer>
      </body>
    </html>`.text;

export const masthead = (kind: string, made: Date, title: string, about: Content): Markup =>
  html`<header>
    <p class="muted">${kind} · ${made.toLocaleDateString("en-GB", { dateStyle: "long" })}</p>
    <h1>${title}</h1>
    <p class="muted">${about}</p>
  </header>`;

/** The label says in words what the colour says. */
export const verdictBox = (tone: Tone, label: string, sentence: string): Markup =>
  html`<div class="verdict ${tone}">
    <strong>${label}</strong>
    <p>${sentence}</p>
  </div>`;

/** One figure, for an element of the class `metrics`. */
export const tile = (label: string, figure: string, below: Content): Markup =>
  html`<div>${label}<strong>${figure}</strong>${below}</div>`;

/** Nothing, when there is nothing to put under the heading. */
export const section = (heading: string, content: Content): Content =>
  [content].flat().some(Boolean) &&
  html`<section>
    <h2>${heading}</h2>
    ${content}
  </section>`;

export const note = (content: Content): Markup => html`<p class="muted note">${content}</p>`;

export interface TableColumn<Row> {
  heading: string;
  cell(row: Row): Content;
  /** A `number` is set flush right, and a `wide` column is left out on a phone. */
  kind?: "number" | "wide" | "number wide";
}

/** The first column names each row. */
export function table<Row>(rows: readonly Row[], columns: readonly (TableColumn<Row> | false)[]): Content {
  const [first, ...others] = columns.filter((column) => column !== false);
  return (
    rows.length > 0 &&
    html`<table>
      <thead>
        <tr>
          ${[first!, ...others].map(({ heading, kind }) => html`<th scope="col" class="${kind}">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              <th scope="row">${first!.cell(row)}</th>
              ${others.map(({ cell, kind }) => html`<td class="${kind}">${cell(row)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>`
  );
}
