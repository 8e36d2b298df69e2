import { useMemo, useState } from "react";
import { folded } from "../../core/filter/fold.ts";
import { useGridTable } from "../../state/grid-columns.ts";

/** The places of the columns whose names hold every word that is typed. */
export function useFoundColumns(): { typed: string; setTyped(text: string): void; found: number[] } {
  const { names, order } = useGridTable();
  const [typed, setTyped] = useState("");
  const found = useMemo(() => {
    const words = folded(typed).split(/\s+/);
    return order.filter((place) => words.every((word) => folded(names[place]!).includes(word)));
  }, [names, order, typed]);
  return { typed, setTyped, found };
}
