import type { Warning } from "../errors.ts";
import { listed, quoted } from "../wording.ts";
import { PLAIN_MARKERS, RARE_MARKERS } from "./spellings.ts";

/**
 * A saved recipe writes out the defaults of one file, which include a rare spelling only if that file held it. When the
 * next file brings another, its cells would score as present in silence. A list of the user's own is left alone.
 */
export function unlistedMarkerWarnings(
  columns: readonly { name: string; markers: readonly string[]; defaults: readonly string[] }[],
): Warning[] {
  const found = columns.flatMap(({ name, markers, defaults }) => {
    const unlisted = defaults.filter((marker) => RARE_MARKERS.has(marker) && !markers.includes(marker));
    const isFromDefaults = PLAIN_MARKERS.every((marker) => markers.includes(marker));
    return isFromDefaults ? unlisted.map((marker) => `${quoted(marker)} in ${quoted(name)}`) : [];
  });
  const message = `These usually mean a missing value, but count as present because the recipe does not list them: ${listed(found)}.`;
  return found.length > 0 ? [{ code: "unlisted-markers", message, count: found.length }] : [];
}
