import { INVISIBLE_CHARACTERS, SPACE_CHARACTERS } from "../../core/values/white-space.ts";

const ODD = String.raw`${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}\p{Cc}`;
// oxlint-disable-next-line no-misleading-character-class -- A joiner stands for itself here.
const RUN = new RegExp(`[${ODD}]+`, "gu");
const MARKS: Record<string, string> = { " ": "·", "\t": "→", "\n": "↵", "\r": "↵", "\u00A0": "°" };

/** Marks by index, for each character that cannot be seen, but for a single space or joiner within the text. */
export function strayMarks(text: string): [at: number, mark: string][] {
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const isInside = index > 0 && index + run.length < text.length;
    // Persian words and emoji are spelt with joiners.
    const isJoining = (run === "\u200C" || run === "\u200D") && text.charCodeAt(index - 1) > 0x5ff;
    if (isInside && (run === " " || isJoining)) return [];
    return [...run].map((character, at): [number, string] => [index + at, MARKS[character] ?? "¤"]);
  });
}

export const codeOf = (character: string): string =>
  `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
