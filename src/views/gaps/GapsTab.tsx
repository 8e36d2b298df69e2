import type { ReactNode } from "react";
import { useDescription } from "../../state/hooks.ts";
import { type GapsView, setState, useStore } from "../../state/store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Contexts } from "./Contexts.tsx";
import { Correlations } from "./Correlations.tsx";
import { FixFirst } from "./FixFirst.tsx";
import { Groups } from "./Groups.tsx";
import { Matrix } from "./Matrix.tsx";
import { Patterns } from "./Patterns.tsx";
import styles from "./gaps.module.css";

const VIEWS: Record<GapsView, { label: string; View: () => ReactNode; needsRows?: string; layout?: string }> = {
  "fix-first": { label: "Fix first", View: FixFirst, layout: styles.fixFirst },
  patterns: { label: "Patterns", View: Patterns },
  matrix: { label: "Matrix", View: Matrix, needsRows: "The matrix needs" },
  correlations: { label: "Correlations", View: Correlations, layout: styles.correlations },
  groups: { label: "Groups", View: Groups, needsRows: "Groups need" },
  contexts: { label: "Contexts", View: Contexts },
};
const OPTIONS = Object.entries(VIEWS).map(([view, { label }]) => [view as GapsView, label] as const);

export function GapsTab(): ReactNode {
  const { missingCells, rows } = useDescription();
  const view = useStore((state) => state.gapsView);
  const { label, View, needsRows, layout } = VIEWS[view];
  const hasNothingToShow = rows === 0 || (missingCells === 0 && view !== "fix-first" && view !== "contexts");
  return (
    <div className={styles.gapsTab}>
      <Segments
        label="View of the gaps"
        value={view}
        options={OPTIONS}
        onChange={(gapsView) => setState({ gapsView })}
      />
      <div className={classes("panes", !hasNothingToShow && layout)}>
        {hasNothingToShow ? (
          <p className="pane-note">
            {rows === 0 ? "This file has no rows." : "No cell is missing, so there is nothing to show here."}
          </p>
        ) : (
          <Boundary key={view} name={`The ${label} view`}>
            {needsRows ? (
              <NeedsRows what={needsRows}>
                <View />
              </NeedsRows>
            ) : (
              <View />
            )}
          </Boundary>
        )}
      </div>
    </div>
  );
}
