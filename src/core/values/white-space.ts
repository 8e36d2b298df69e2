/**
 * White space, and the characters that take no room: the soft hyphen, zero-width characters, direction marks and the
 * byte-order mark. Written as the inside of a character class that JavaScript and Java read alike.
 */
export const SPACE_CHARACTERS = String.raw`\u0009-\u000D\u0020\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000`;
export const INVISIBLE_CHARACTERS = String.raw`\u00AD\u061C\u180E\u200B-\u200F\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF`;

// oxlint-disable-next-line no-misleading-character-class -- A joiner stands for itself here.
const BLANK = new RegExp(`[${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}]`);
const INNER_SPACE = new RegExp(`[${SPACE_CHARACTERS}]+`, "g");

/** A regular expression for the texts that `trimBlanks` would change. */
export const OUTER_BLANK_PATTERN = `^${BLANK.source}|${BLANK.source}$`;

/** Every character that `trimBlanks` removes, so that bytes and Spark's strings can be trimmed the same way. */
export const BLANKS = [...(SPACE_CHARACTERS + INVISIBLE_CHARACTERS).matchAll(/\\u(\w{4})(?:-\\u(\w{4}))?/g)].flatMap(
  ([, from = "", to = from]) => {
    const [first, last] = [Number.parseInt(from, 16), Number.parseInt(to, 16)];
    return Array.from({ length: last - first + 1 }, (_, at) => String.fromCharCode(first + at));
  },
);

const isBlank = (text: string, at: number): boolean => {
  const unit = text.charCodeAt(at);
  return (unit <= 0x20 || unit >= 0x85) && BLANK.test(text[at]!);
};

/** Removes white space and invisible characters from both ends. */
export function trimBlanks(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && isBlank(text, start)) start++;
  while (end > start && isBlank(text, end - 1)) end--;
  return text.slice(start, end);
}

/** Makes each run of white space one space. Invisible characters stay: inside a word, Persian and emoji need them. */
export const collapseSpaces = (text: string): string => text.replace(INNER_SPACE, " ");
