import { parsedOrNothing } from "../json.ts";
import { readDate } from "../values/date.ts";
import { isoText } from "../values/reading.ts";
import type { Update } from "./types.ts";

// Metadata comes from strangers, so no value is taken to have the shape that its standard gives it.

export type JsonObject = Record<string, unknown>;

const LAST_EPOCH_SECOND = 253_402_300_799;
const NAMING_KEYS = ["title", "name", "display_name", "fn", "label", "prefLabel", "@value", "en", "path", "@id"];
const LANGUAGE = /^([a-z]{2}([-_][a-z\d]+)*|und|@none)$/i;
const DEEPEST_TEXT = 6;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const hasAny = (object: JsonObject, ...keys: string[]): boolean => keys.some((key) => key in object);

export const objectsOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

const isEnglish = (language: unknown): boolean => /^en([-_]|$)/i.test(String(language));

/** Where a value may keep its text, best first. */
function partsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return [...objectsOf(value).filter((each) => isEnglish(each["@language"])), ...value];
  if (!isObject(value)) return [];
  const keys = Object.keys(value);
  // An "id" alone is an identifier, and not Indonesian.
  const isByLanguage = keys.every((key) => LANGUAGE.test(key)) && keys.join() !== "id";
  return (isByLanguage ? [...keys.filter(isEnglish), ...keys] : NAMING_KEYS).map((key) => value[key]);
}

function firstText(values: readonly unknown[], depth: number): string | undefined {
  for (const given of values) {
    // CKAN stores some translations as JSON inside a string.
    const value = typeof given === "string" && given.startsWith('{"') ? (parsedOrNothing(given) ?? given) : given;
    const text = typeof value === "string" ? value.trim() : depth > 0 && firstText(partsOf(value), depth - 1);
    if (text) return text;
  }
  return undefined;
}

/** The first text among these: a string, a list, an object that names something, or translations, English first. */
export const textOf = (...candidates: unknown[]): string | undefined => firstText(candidates, DEEPEST_TEXT);

/** The last parts of these paths or links. */
export const fileNamesOf = (paths: readonly unknown[]): string[] =>
  paths.flat().flatMap(
    (path) =>
      textOf(path)
        ?.replace(/[?#].*/, "")
        .replace(/.*[/\\]/, "") || [],
  );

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
