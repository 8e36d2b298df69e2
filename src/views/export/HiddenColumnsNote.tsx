import type { ReactNode } from "react";
import { plural } from "../../core/wording.ts";
import { useGridView } from "../../state/grid-view.ts";
import { useColumnNames } from "../../state/hooks.ts";

export function HiddenColumnsNote(): ReactNode {
  const hidden = new Set(useGridView((view) => view.hidden));
  const count = useColumnNames().filter((name) => hidden.has(name)).length;
  return (
    count > 0 && (
      <p className="missing-text">
        {plural(count, "column is", "columns are")} hidden in the grid. Hiding does not remove a column from the export.
      </p>
    )
  );
}
