import { defined } from "../collections.ts";
import type { DeclaredColumn } from "../metadata/types.ts";
import type { ColumnSettings } from "../recipe/schema.ts";

/** A column's limits, as the report's JSON has listed them since before there were rules. */
export type Standard = Pick<
  ColumnSettings,
  "type" | "spelling" | "pattern" | "allowed" | "min" | "max" | "minLength" | "maxLength"
>;

/** The recipe's word counts over the portal's. Null when there is nothing to meet, as for plain text. */
export function standardOf(own: ColumnSettings | undefined, declared: DeclaredColumn | undefined): Standard | null {
  const { spelling, pattern, allowed, min, max, minLength, maxLength } = own ?? {};
  const type = own?.type ?? declared?.type;
  const given = defined({
    type: type === "text" ? undefined : type,
    spelling,
    pattern,
    allowed,
    min,
    max,
    minLength,
    maxLength,
  });
  return Object.keys(given).length > 0 ? given : null;
}
