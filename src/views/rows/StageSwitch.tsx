import type { ReactNode } from "react";
import { useStage } from "../../state/query/stage.ts";
import { shownStepCount, showSteps, useStore } from "../../state/store.ts";
import { Segments } from "../ui/Segments.tsx";

/** The one choice of table for the grid, its filters, the value lists and the profiles. */
export function StageSwitch(): ReactNode {
  const [stage, count] = [useStage(), useStore(shownStepCount)];
  const isPreview = useStore(({ previewSteps }) => previewSteps !== undefined);
  if (!stage) return null;
  if (isPreview) return <span className="tag">{stage}</span>;
  const options = [[0, "Source"], ...(count ? [[count, stage] as const] : []), [undefined, "After steps"]] as const;
  return <Segments<number | undefined> label="Table to show" value={count} options={options} onChange={showSteps} />;
}
