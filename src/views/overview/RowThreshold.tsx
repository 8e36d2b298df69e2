import type { CSSProperties, ReactNode } from "react";
import { thresholdOf } from "../../core/steps/thresholds.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import { useIsSummary, useRecipe, useScores } from "../../state/hooks.ts";
import { slideTo, thresholdEdit } from "../../state/recipe/sliders.ts";
import { changeRowOrder } from "../../state/store.ts";
import { AfterFirstPaint } from "../ui/AfterFirstPaint.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Slider } from "../ui/Slider.tsx";
import { Histogram } from "./Histogram.tsx";
import styles from "./overview.module.css";

const EDIT = thresholdEdit("dropRows");
const setThreshold = (below: number): void => slideTo(EDIT, below);

function KeptCount(): ReactNode {
  const { score, result } = useScores();
  const rejected = score.rows - result.rows;
  return (
    <p className="digits clipped">
      <span data-testid="kept-count" data-kept={result.rows}>
        keeps <strong>{formatCount(result.rows)}</strong> of {plural(score.rows, "row")}
      </span>
      {rejected > 0 && (
        <>
          {" · "}
          <button
            type="button"
            className="link"
            title="Show these rows"
            onClick={() => changeRowOrder({ show: "rejected", chips: [] })}
          >
            drops {formatCount(rejected)} ({formatPercent(rejected / score.rows)})
          </button>
        </>
      )}
    </p>
  );
}

export function RowThreshold(): ReactNode {
  const threshold = useRecipe((recipe) => thresholdOf(recipe, "dropRows"));
  return (
    <section className={styles.rowThreshold}>
      <div className="inline">
        <h2 className="muted spacer">Rows by score</h2>
        <span className="muted hint">Log scale. {!useIsSummary() && "Click a bar for its rows."}</span>
      </div>
      <div className={styles.plot}>
        <AfterFirstPaint>
          <Histogram />
        </AfterFirstPaint>
        {threshold > 0 && (
          <div className={styles.thresholdShade} style={{ "--threshold": threshold } as CSSProperties} />
        )}
      </div>
      <Slider label="Minimum row score" value={threshold} edit={EDIT} />
      <div className={styles.thresholdLine}>
        <span className={styles.thresholdName}>Minimum row score</span>
        <NumberField label="Row threshold, exact" value={threshold} max={1} onChange={setThreshold} />
        <KeptCount />
      </div>
    </section>
  );
}
