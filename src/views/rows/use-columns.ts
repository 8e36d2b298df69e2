import { type Dispatch, type SetStateAction, useMemo, useState } from "react";
import { formatCount } from "../../core/wording.ts";
import { useGridView } from "../../state/grid-view.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { useDescription } from "../../state/hooks.ts";
import { useStable } from "../ui/use-stable.ts";
import { type Arrangement, frozenCount, shownPlaces } from "./column-layout.ts";
import { columnsInView, columnStarts, type Widths } from "./column-widths.ts";

/** A grid narrower than this leaves out each row's count of fields. */
const COMPACT_PX = 560;

export interface GridColumns {
  arrangement: Arrangement;
  /** The places of the frozen columns and of those in view. */
  inView: number[];
  isCompact: boolean;
  widths: Widths;
  setWidths: Dispatch<SetStateAction<Widths>>;
}

/** Which columns a grid of this width shows when it is scrolled to `left`, and where. */
export function useColumns(width: number, left: number): GridColumns {
  const { rows } = useDescription();
  const { firstNames: names, order } = useGridTable();
  const [hidden, pinned] = [useGridView((view) => view.hidden), useGridView((view) => view.pinned)];
  const [widths, setWidths] = useState<Widths>({});
  const isCompact = width < COMPACT_PX;
  const fieldsWidth = isCompact ? 0 : 62 + 16 * Math.max(0, String(names.length).length - 2);
  const indent = 74 + 7.5 * Math.max(4, formatCount(rows).length) + fieldsWidth;

  const places = useStable(useMemo(() => shownPlaces(names, order, hidden, pinned), [names, order, hidden, pinned]));
  const arrangement = useMemo(() => {
    const shown = places.map((place) => names[place]!);
    const starts = columnStarts(shown, widths);
    const frozen = frozenCount(starts, pinned.filter((name) => shown.includes(name)).length, width - indent);
    return { places, starts, frozen, indent };
  }, [places, names, widths, pinned, width, indent]);

  const { starts, frozen } = arrangement;
  const { first, end } = columnsInView(starts, left + starts[frozen]!, width - indent - starts[frozen]!);
  const inView = useMemo(
    () => places.filter((_, slot) => slot < frozen || (slot >= first && slot < end)),
    [places, frozen, first, end],
  );
  return { arrangement, inView, isCompact, widths, setWidths };
}
