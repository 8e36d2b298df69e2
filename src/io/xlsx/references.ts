const A = 65;

/** The column of a reference such as "AB12", from 0. It is -1 when there are no letters. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < reference.length; at++) {
    const letter = (reference.charCodeAt(at) & ~0x20) - A;
    if (letter < 0 || letter >= 26) break;
    column = column * 26 + letter + 1;
  }
  return column - 1;
}

/** The row of a reference, from 1. It is 0 when there are no digits. */
export const rowOf = (reference: string): number => Number(/\d+/.exec(reference)?.[0] ?? 0);

export const columnLetters = (column: number): string =>
  (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(A + (column % 26));
