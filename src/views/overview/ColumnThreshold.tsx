import type { ReactNode } from "react";
import { thresholdOf } from "../../core/steps/thresholds.ts";
import { listed, plural } from "../../core/wording.ts";
import { useColumnNames, useRecipe, useScores } from "../../state/hooks.ts";
import { slideTo, thresholdEdit } from "../../state/recipe/sliders.ts";
import { classes } from "../ui/classes.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Slider } from "../ui/Slider.tsx";
import styles from "./overview.module.css";

const EDIT = thresholdEdit("dropColumns");
const setThreshold = (below: number): void => slideTo(EDIT, below);

export function ColumnThreshold(): ReactNode {
  const threshold = useRecipe((recipe) => thresholdOf(recipe, "dropColumns"));
  const names = useColumnNames();
  const dropped = useScores().result.droppedColumns.map((column) => names[column]!);
  const effect =
    dropped.length === 0
      ? `keeps all ${plural(names.length, "column")}`
      : `drops ${plural(dropped.length, "column")}: ${listed(dropped)}`;
  return (
    <section className={classes(styles.thresholdLine, styles.columnThreshold)}>
      <span
        className={styles.thresholdName}
        title="A column is dropped when a smaller share of the kept rows have a value in it"
      >
        Minimum column fill
      </span>
      <NumberField label="Column threshold, exact" value={threshold} max={1} onChange={setThreshold} />
      <Slider label="Minimum column fill" value={threshold} edit={EDIT} />
      <p className="clipped" title={effect} data-testid="dropped-columns">
        {effect}
      </p>
    </section>
  );
}
