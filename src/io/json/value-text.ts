import { parsedOrNothing } from "../../core/json.ts";
import type { Codec } from "../text/codec.ts";
import { JSON_NUMBER } from "../value-kinds.ts";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT } from "./syntax.ts";

/** On one line, since a break would split a record of JSON Lines. */
const isContainerText = (text: string): boolean => /^[[{][^\r\n]*$/.test(text) && parsedOrNothing(text) !== undefined;

/** A new cell as JSON, typed like the `kinds` of value that its column has in the file. */
export function valueText(cell: string | null, kinds: number): string {
  if (cell === null) return "null";
  const takes = (kind: number): boolean => (kinds & kind) !== 0 || (kinds & ~NULL) === 0;
  const isBare =
    (takes(NUMBER) && JSON_NUMBER.test(cell)) ||
    (takes(BOOLEAN) && (cell === "true" || cell === "false")) ||
    ((kinds & (ARRAY | OBJECT)) !== 0 && isContainerText(cell));
  return isBare ? cell : JSON.stringify(cell);
}

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** JSON can spell any character in ASCII, so no encoding lacks one. */
export const encodeJson = (json: string, codec: Codec): Uint8Array =>
  codec.encode(json) ?? codec.encode(json.replace(/[^\0-\x7F]/g, escaped))!;
