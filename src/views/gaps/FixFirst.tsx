import type { ReactNode } from "react";
import { formatCount, plural } from "../../core/wording.ts";
import { useDescription, useFile, useScores } from "../../state/hooks.ts";
import { BarList } from "../ui/BarList.tsx";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { Findings } from "./Findings.tsx";

const MOST_RANKED = 50;

const points = (gain: number): string => (gain < 0.0005 ? "<0.1" : `+${(100 * gain).toFixed(1)}`);

export function FixFirst(): ReactNode {
  const { columns, missingCells } = useDescription();
  const { context, invalid } = useScores();
  const gains = useFile((file) => file.details?.values.gains);
  const hasInvalid = invalid?.some((count) => count > 0);
  const ranked = columns
    .map(({ name, missing }, column) => ({
      name,
      missing,
      wrong: invalid?.[column] ?? 0,
      column,
      gain: gains?.[column] ?? 0,
    }))
    .filter(({ gain }) => gain > 0)
    .toSorted((a, b) => b.gain - a.gain);
  const items = ranked.slice(0, MOST_RANKED).map(({ name, missing, wrong, column, gain }) => ({
    label: name,
    note: [missing > 0 && plural(missing, "gap"), wrong > 0 && `${formatCount(wrong)} invalid`]
      .filter(Boolean)
      .join(", "),
    length: gain / ranked[0]!.gain,
    figure: points(gain),
    focus: wrong > 0 ? { unusable: column } : { missing: [column] },
    focusLabel: `${name} is ${[missing > 0 && "missing", wrong > 0 && "invalid"].filter(Boolean).join(" or ")}`,
  }));
  return (
    <>
      <div className="pane">
        <h3>
          Score gain in “{context}” if the column had no gaps{hasInvalid && " or invalid cells"}, in points
        </h3>
        <BarList label="Columns by gain" items={items} isMissing figureWidth={40} />
        {items.length === 0 && (
          <p className="muted">
            {missingCells === 0 && !hasInvalid
              ? "No cell is missing."
              : "Fixing a single column would not raise the score."}
          </p>
        )}
        {ranked.length > items.length && (
          <p className="muted hint">
            The first {MOST_RANKED} of {formatCount(ranked.length)}.
          </p>
        )}
      </div>
      <div className="pane">
        <h3>Likely causes and placeholder values</h3>
        <NeedsRows what="Finding them needs">
          <Findings />
        </NeedsRows>
      </div>
    </>
  );
}
