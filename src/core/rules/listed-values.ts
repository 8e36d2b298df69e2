import type { FilterValue } from "../filter/condition.ts";
import { type InferredReading, inferReading } from "../values/infer-reading.ts";
import { isOrdered, isoText, valueOf } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";

/**
 * A list's values as a column can compare them. The list may come from another country, so its own decimal mark or
 * order of dates counts where its values show one. Otherwise it is read as the column is.
 */
export function listedValues(values: readonly FilterValue[], column: InferredReading): FilterValue[] {
  if (!isOrdered(column.type) || column.isOrderGuessed) return [...values];
  const isDate = column.type === "date";
  const texts = values.flatMap((value) => (typeof value === "string" ? trimBlanks(value) : []));
  const { decimal, dateFormat, isOrderShown } = inferReading(
    texts,
    texts.map(() => 1),
    { type: column.type, decimal: column.decimal },
  );
  const differs = isDate ? isOrderShown && dateFormat !== column.dateFormat : decimal !== column.decimal;
  if (!differs) return [...values];
  const own = isDate ? column : { ...column, type: "number" as const };
  const listed = isDate ? { ...own, dateFormat } : { ...own, decimal };
  return values.flatMap((value) => {
    const text = trimBlanks(String(value));
    const read = typeof value === "string" ? valueOf(text, listed) : undefined;
    if (read === undefined) return value;
    const respelled = isDate ? isoText(read, true) : read;
    // A cell that the column cannot read is compared as text, and may be spelled just so.
    return valueOf(text, own) === undefined ? [respelled, value] : respelled;
  });
}
