import { useState } from "react";
import { plural } from "../../core/wording.ts";
import type { RowOrder } from "../../engine/types.ts";
import { copyRange } from "../../state/query/rows.ts";
import type { CellRange } from "./use-selection.ts";

/** Copies the selection. `status` gives its size, and then how its copy went. */
export function useCopy(
  order: RowOrder,
  places: readonly number[],
  selected: CellRange | undefined,
): { status: string; copy(withNames: boolean): Promise<void> } {
  const [last, setLast] = useState<{ key: string; status: string }>();
  const key = JSON.stringify(selected);
  if (last && last.key !== key) setLast(undefined);
  if (!selected) return { status: "", copy: async () => {} };
  const { start, end, firstSlot, endSlot } = selected;
  const count = (end - start) * (endSlot - firstSlot);
  return {
    status: last?.status ?? (count > 1 ? `${plural(count, "cell")} selected` : ""),
    async copy(withNames) {
      setLast({ key, status: "Copying…" });
      const isCopied = await copyRange({ ...order, start, end, columns: places.slice(firstSlot, endSlot) }, withNames);
      setLast({ key, status: isCopied ? `Copied ${plural(count, "cell")}` : "Not copied" });
    },
  };
}
