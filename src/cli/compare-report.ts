import { changedColumnsOf } from "../core/compare/report.ts";
import type { Comparison, KeyedRows, OldAndNew } from "../core/compare/types.ts";
import { formatPoints } from "../core/compare/verdict.ts";
import { describeColumns, describeKeys, mainContributions } from "../core/compare/wording.ts";
import { formatCount, formatPercent, listed, quoted } from "../core/wording.ts";
import { printable, textTable } from "./terminal.ts";

const MOST_FINDINGS = 25;

const block = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${printable(line)}`)] : [];

function keyLines(keyed: KeyedRows): string[] {
  const columns = changedColumnsOf(keyed).map(({ column, changed }) => `${quoted(column)} (${formatCount(changed)})`);
  return [describeKeys(keyed), ...(columns.length > 0 ? [`Changed in ${listed(columns)}`] : [])];
}

/** A comparison for people. */
export function comparisonLines(names: OldAndNew<string>, comparison: Comparison, keyed: KeyedRows | null): string[] {
  const { verdict, rows, score, contributions, columns, findings, leftOut } = comparison;
  const sides = (["old", "new"] as const).map((side) => [
    side,
    names[side],
    formatCount(rows[side]),
    formatPercent(score[side]),
  ]);
  const parts = mainContributions(contributions).map(({ column, change }) => [formatPoints(change), column]);
  const shown = findings.slice(0, MOST_FINDINGS);
  const width = Math.max(...shown.map(({ kind }) => kind.length));
  const unlisted = findings.length - shown.length;
  return [
    printable(verdict),
    "",
    textTable([["", "Delivery", "Rows", "Score"], ...sides], (column) => column > 1),
    ...block(
      "Change of score, in points",
      parts.length > 0 ? textTable(parts, (column) => column === 0).split("\n") : [],
    ),
    ...block("Columns", [
      ...describeColumns(columns),
      ...(columns.renamed.length > 0
        ? ['To compare a renamed column, list its old name under "aliases" in the recipe.']
        : []),
    ]),
    ...block("Findings", [
      ...shown.map(({ kind, message }) => `${kind.padEnd(width)}  ${message}`),
      ...(unlisted > 0 ? [`and ${formatCount(unlisted)} more, which --json lists`] : []),
    ]),
    ...(keyed ? block(`Rows by ${printable(listed(keyed.key.map(quoted)))}`, keyLines(keyed)) : []),
    ...block("Left out", leftOut),
  ];
}
