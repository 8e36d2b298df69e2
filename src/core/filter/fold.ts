/** Text without case and accents, so that "Zürich" is found by "zurich". */
export const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();
