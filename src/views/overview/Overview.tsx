import type { ReactNode } from "react";
import { ColumnThreshold } from "./ColumnThreshold.tsx";
import { RowThreshold } from "./RowThreshold.tsx";
import { ScoreCard } from "./ScoreCard.tsx";
import "./overview.css";

export function Overview(): ReactNode {
  return (
    <div className="overview card">
      <ScoreCard />
      <div className="thresholds">
        <RowThreshold />
        <ColumnThreshold />
      </div>
    </div>
  );
}
