import type { ReactNode } from "react";
import type { Card } from "../../core/scorecard/card.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import { BarList } from "../ui/BarList.tsx";

const MOST_RANKED = 100;

export function CompletenessEvidence({ card: { rows, counts, columns } }: { card: Card }): ReactNode {
  const gappy = columns
    .map((column, place) => ({ ...column, place }))
    .filter(({ missing }) => missing > 0)
    .toSorted((a, b) => a.completeness! - b.completeness!);
  const items = gappy.slice(0, MOST_RANKED).map(({ name, missing, completeness, place }) => ({
    label: name,
    note: plural(missing, "gap"),
    length: 1 - completeness!,
    figure: formatPercent(1 - completeness!),
    focus: { missing: [place] },
    focusLabel: `${name} is missing`,
  }));
  return (
    <>
      <p className="digits">
        {formatCount(counts.missingCells)} of {plural(counts.applicableCells, "cell")}{" "}
        {counts.missingCells === 1 ? "is" : "are"} missing, and {formatCount(counts.completeRows)} of{" "}
        {plural(rows, "row")} {counts.completeRows === 1 ? "has" : "have"} no gap.{" "}
        <span className="muted">Weights play no part here.</span>
      </p>
      {items.length > 0 && <h3>Share missing, by column</h3>}
      <BarList label="Columns with gaps" items={items} isMissing />
      {gappy.length > items.length && (
        <p className="muted hint">
          The first {MOST_RANKED} of {formatCount(gappy.length)}.
        </p>
      )}
    </>
  );
}
