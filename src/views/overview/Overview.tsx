import type { ReactNode } from "react";
import { Findings } from "../gaps/Findings.tsx";
import { ColumnThreshold } from "./ColumnThreshold.tsx";
import { RowThreshold } from "./RowThreshold.tsx";
import { ScoreCard } from "./ScoreCard.tsx";
import "./overview.css";

export function Overview(): ReactNode {
  return (
    <div className="overview">
      <ScoreCard />
      <div className="thresholds">
        <RowThreshold />
        <ColumnThreshold />
      </div>
      <Findings most={2} />
    </div>
  );
}
