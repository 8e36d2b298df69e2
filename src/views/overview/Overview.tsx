import type { ReactNode } from "react";
import { Findings } from "../gaps/Findings.tsx";
import { ColumnThreshold } from "./ColumnThreshold.tsx";
import { RowThreshold } from "./RowThreshold.tsx";
import { ScoreCard } from "./ScoreCard.tsx";
import styles from "./overview.module.css";

export function Overview(): ReactNode {
  return (
    <div className={styles.overview}>
      <ScoreCard />
      <div className={styles.thresholds}>
        <RowThreshold />
        <ColumnThreshold />
      </div>
      <Findings most={2} className={styles.topFindings} />
    </div>
  );
}
