import type { ReactNode } from "react";
import type { ColumnDescription } from "../../engine/types.ts";
import { changeColumn } from "../../state/recipe/column-edits.ts";
import { useColumnSettings, useIsSummary } from "../../state/hooks.ts";
import { FixedMarkers } from "./FixedMarkers.tsx";
import { MarkerEditor } from "./MarkerEditor.tsx";

export function ColumnMarkers({ column, place }: { column: ColumnDescription; place: number }): ReactNode {
  const hasOwn = useColumnSettings(place)?.missing !== undefined;
  const setMarkers = (missing: string[] | undefined): void => changeColumn(place, { missing });
  if (useIsSummary()) return <FixedMarkers markers={column.markers} />;
  return (
    <>
      <h3 className="muted">Missing in this column</h3>
      <MarkerEditor
        columns={[column]}
        onChange={(change) => setMarkers(change(column.markers))}
        onReset={hasOwn ? () => setMarkers(undefined) : undefined}
      />
    </>
  );
}
