import type { Job } from "../job.ts";
import { CellKey, ValueTable } from "../profile/value-table.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { folded } from "./fold.ts";

/** These limits keep a list of values to some tens of megabytes. */
export const LIST_LIMITS = { values: 200_000, characters: 8_000_000 };

/** A column's distinct texts, outer spaces included, in the order in which they first appear. */
export interface ValueCounts {
  texts: string[];
  counts: number[];
  missing: number;
  /** The cells whose value came after the list was full. The counts of the listed values are exact all the same. */
  unlisted: number;
}

export type ValueOrder = "commonest" | "rarest" | "name";

/** With `search`, it counts only the values that contain it, so that a full list hides none of them. */
export async function countValues(
  table: Table,
  { column, search = "", limits = LIST_LIMITS }: { column: number; search?: string; limits?: typeof LIST_LIMITS },
  job: Job,
): Promise<ValueCounts> {
  const found: ValueCounts = { texts: [], counts: [], missing: 0, unlisted: 0 };
  const [key, listed, passedOver, sought] = [new CellKey(), new ValueTable(), new ValueTable(), folded(search)];
  let characters = 0;
  for await (const batch of scan(table, { columns: [column], job, task: "Counting the values" })) {
    const cells = batch.columns[0]!;
    for (let row = 0; row < batch.rowCount; row++) {
      if (!cells.hasValue(row)) {
        if (batch.keeps(row)) found.missing++;
        continue;
      }
      cells.locate(row, key);
      key.hash();
      const id = listed.find(key);
      if (id >= 0) found.counts[id]!++;
      else if (sought && passedOver.find(key) >= 0) continue;
      else if (sought && !folded(cells.text(row)).includes(sought)) {
        if (passedOver.texts.length < limits.values) passedOver.add(key, "");
      } else if (found.texts.length >= limits.values || characters >= limits.characters) found.unlisted++;
      else {
        // A copy, since a slice would keep the text of its whole batch alive.
        const text = ` ${cells.text(row)}`.slice(1);
        characters += text.length;
        listed.add(key, "");
        found.texts.push(text);
        found.counts.push(1);
      }
    }
  }
  return found;
}

/** The places of the values that contain `search`, in order. Equal counts go by name, and numbers and dates by value. */
export function orderValues(
  { texts, counts }: ValueCounts,
  { search, order }: { search: string; order: ValueOrder },
  keyOf: (text: string) => string | number,
): number[] {
  const sought = folded(search);
  const places = [...texts.keys()].filter((at) => sought === "" || folded(texts[at]!).includes(sought));
  const keys: (string | number)[] = Array.from({ length: texts.length });
  for (const at of places) {
    const key = keyOf(texts[at]!);
    keys[at] = typeof key === "string" || Number.isNaN(key) ? folded(String(key)) : key;
  }
  const direction = { commonest: -1, rarest: 1, name: 0 }[order];
  return places.toSorted((one, other) => {
    const [a, b] = [keys[one]!, keys[other]!];
    const byName = typeof a === typeof b ? Number(a > b) - Number(a < b) : typeof a === "number" ? -1 : 1;
    return direction * (counts[one]! - counts[other]!) || byName;
  });
}
