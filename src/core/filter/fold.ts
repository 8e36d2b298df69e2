/** Text without case and accents, so that "Zürich" is found by "zurich". */
export const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    // The lower case of Σ depends on its place in a word, and a search may be part of one.
    .replaceAll("ς", "σ");
