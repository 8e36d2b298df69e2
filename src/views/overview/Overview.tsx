import type { ReactNode } from "react";
import { TopProblems } from "../problems/TopProblems.tsx";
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
      <TopProblems />
    </div>
  );
}
