import { parsedOrNothing } from "../../core/json.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { DeclaredValue } from "../output-rows.ts";

const TYPE_BY_START: Record<string, CellType> = { "[": "list", "{": "object", t: "boolean", f: "boolean" };

function itemOf(json: string): DeclaredValue | null {
  if (json === "null") return null;
  if (json.startsWith('"')) return { text: JSON.parse(json), type: "string" };
  return { text: json, type: TYPE_BY_START[json[0]!] ?? "number" };
}

/** The items of a JSON list. `JSON.parse` would round its long numbers. */
export function listItems(list: string): (DeclaredValue | null)[] {
  if (parsedOrNothing(list) === undefined) return [];
  const items: (DeclaredValue | null)[] = [];
  let [depth, start, isInString] = [0, 1, false];
  for (let at = 0; at < list.length; at++) {
    const character = list[at];
    if (isInString) {
      if (character === "\\") at++;
      else if (character === '"') isInString = false;
    } else if (character === '"') isInString = true;
    else if (character === "[" || character === "{") depth++;
    else if (character === "," ? depth === 1 : (character === "]" || character === "}") && --depth === 0) {
      const json = list.slice(start, at).trim();
      if (json !== "") items.push(itemOf(json));
      start = at + 1;
    }
  }
  return items;
}
