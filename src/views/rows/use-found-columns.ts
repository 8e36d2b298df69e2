import { useMemo, useState } from "react";
import { folded } from "../../core/filter/fold.ts";
import { useColumnNames } from "../../state/hooks.ts";

/** The places of the columns whose names hold every word that is typed. */
export function useFoundColumns(): { typed: string; setTyped(text: string): void; found: number[] } {
  const names = useColumnNames();
  const [typed, setTyped] = useState("");
  const found = useMemo(() => {
    const words = folded(typed).split(/\s+/);
    return names.flatMap((name, place) => (words.every((word) => folded(name).includes(word)) ? place : []));
  }, [names, typed]);
  return { typed, setTyped, found };
}
