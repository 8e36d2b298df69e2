/** Unicode does not take these letters apart, yet people type them in plain letters. */
const PLAIN_SPELLINGS: Record<string, string> = {
  ł: "l",
  ø: "o",
  đ: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  // The lower case of Σ depends on its place in a word, and a search may be part of one.
  ς: "σ",
};
const SPELLED_PLAINLY = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join("")}]`, "g");

/** Text without case and accents, so that "Zürich" is found by "zurich". */
export const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .replace(SPELLED_PLAINLY, (letter) => PLAIN_SPELLINGS[letter]!);
