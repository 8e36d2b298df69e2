import { type ReactNode, useState } from "react";
import { useGridTable } from "../../state/grid-columns.ts";
import { useFile, useIsSummary } from "../../state/hooks.ts";
import { useStore } from "../../state/store.ts";
import { ColumnProfileView } from "./ColumnProfileView.tsx";
import { ColumnTable } from "./ColumnTable.tsx";

function TableOrProfile(): ReactNode {
  const { columns } = useGridTable();
  const shown = useStore((state) => state.shownColumn);
  const place = useIsSummary() ? -1 : columns.findIndex(({ firstName, vanished }) => firstName === shown && !vanished);
  const [lastShown, setLastShown] = useState<number>();
  if (place >= 0 && place !== lastShown) setLastShown(place);
  return place < 0 ? <ColumnTable returnTo={lastShown} /> : <ColumnProfileView place={place} />;
}

/** The table of all columns, or the profile of one. */
export function ColumnsTab(): ReactNode {
  return <TableOrProfile key={useFile((file) => file.id)} />;
}
