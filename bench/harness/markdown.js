export const count = (value) => Math.round(value).toLocaleString("en-US");
export const milliseconds = (ms) => `${count(ms)} ms`;
export const megabytes = (bytes) => (Number.isNaN(bytes) ? "not measured" : `${count(bytes / 1e6)} MB`);
export const ratio = (value) => `${value.toFixed(2)}×`;
export const describeTable = ({ name, rows, columns, bytes }) =>
  `${name}: ${count(rows)} × ${columns.length}, ${megabytes(bytes)}`;

/** A table from objects whose keys are its headings, padded to be readable in a terminal too. */
export function markdownTable(records) {
  const headings = Object.keys(records[0]);
  const body = records.map((record) => headings.map((heading) => String(record[heading])));
  const widths = headings.map((heading, column) => Math.max(heading.length, ...body.map((row) => row[column].length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [headings, rule, ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
