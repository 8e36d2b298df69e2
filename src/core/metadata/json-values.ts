import { readDate } from "../values/date.ts";
import { isoText } from "../values/reading.ts";
import type { Update } from "./types.ts";

// Metadata comes from strangers, so no value is taken to have the shape that its standard gives it.

export type JsonObject = Record<string, unknown>;

const LAST_EPOCH_SECOND = 253_402_300_799;
const NAMING_KEYS = ["title", "name", "display_name", "fn", "label", "prefLabel", "@value", "en", "path", "@id"];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectsOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** The first text among these: a string, a list of them, or an object that names something. */
export function textOf(...candidates: unknown[]): string | undefined {
  for (const value of candidates.flat()) {
    const text = isObject(value) ? NAMING_KEYS.map((key) => value[key]).find(isText) : value;
    if (isText(text)) return text.trim();
  }
  return undefined;
}

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

/** The first date among these, as an ISO day. A period such as `R/P1D` is none. */
export function dayOf(...candidates: unknown[]): string | undefined {
  for (const value of candidates) {
    if (typeof value === "number" && value > 0 && value <= 1000 * LAST_EPOCH_SECOND)
      return isoText(value > LAST_EPOCH_SECOND ? value : 1000 * value, false);
    const text = textOf(value) ?? "";
    const date = readDate(/^\d{4}$/.test(text) ? `${text}-01-01` : text, "day-first");
    if (date) return isoText(date.wallTime, false);
  }
  return undefined;
}

export function updatesOf(value: unknown): Update[] | undefined {
  const updates = (Array.isArray(value) ? value : []).flatMap((entry: unknown) => {
    const date = dayOf(isObject(entry) ? entry["date"] : entry);
    return date ? [{ date, note: isObject(entry) ? textOf(entry["note"], entry["description"]) : undefined }] : [];
  });
  return updates.length > 0 ? updates : undefined;
}
