/** The form of a text apart from its content: `AB-0213` is two capitals, a hyphen and four digits. */

/** Each is the inside of a regular expression's class. */
export const [DIGITS, CAPITALS, SMALL_LETTERS] = ["0-9", "A-Z", "a-z"] as const;

/** Digits, capitals or small letters in a row, or any one other character. */
export interface Run {
  /** One of the three classes, or the character itself. */
  kind: string;
  text: string;
}

const RUN = /([0-9]+)|([A-Z]+)|([a-z]+)|./gsu;

export const runsOf = (text: string): Run[] =>
  Array.from(text.matchAll(RUN), ([run, digits, capitals, small]) => ({
    kind: digits ? DIGITS : capitals ? CAPITALS : small ? SMALL_LETTERS : run,
    text: run,
  }));

/** Equal for texts with the same runs, whatever their lengths: `A-9` for `AB-0213`. */
export const characterShape = (text: string): string =>
  text
    .replace(/[0-9]+/g, "9")
    .replace(/[A-Z]+/g, "A")
    .replace(/[a-z]+/g, "a");

export const isClass = (kind: string): boolean => kind === DIGITS || kind === CAPITALS || kind === SMALL_LETTERS;

/** The texts that stand in each run, if all values have one shape. */
export function sharedRuns(values: readonly string[]): { kind: string; texts: string[] }[] | undefined {
  const shape = characterShape(values[0] ?? "");
  if (shape === "" || values.some((value) => characterShape(value) !== shape)) return undefined;
  const all = values.map(runsOf);
  return all[0]!.map(({ kind }, at) => ({ kind, texts: all.map((runs) => runs[at]!.text) }));
}
