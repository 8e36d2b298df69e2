import type { CellType } from "../../core/values/cell-type.ts";

export const QUOTE = 34;
export const COMMA = 44;
export const COLON = 58;
export const BACKSLASH = 92;
export const OPEN_ARRAY = 91;
export const CLOSE_ARRAY = 93;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;

/** Kinds of value. They are bits, so that a field can keep all that it has held. */
export const NULL = 1;
export const BOOLEAN = 2;
export const NUMBER = 4;
export const PLAIN_STRING = 8;
export const ESCAPED_STRING = 16;
export const ARRAY = 32;
export const OBJECT = 64;

/** The type of a cell of each kind. A null has none. */
export const CELL_TYPE_OF: Readonly<Record<number, CellType>> = {
  [BOOLEAN]: "boolean",
  [NUMBER]: "number",
  [PLAIN_STRING]: "string",
  [ESCAPED_STRING]: "string",
  [PLAIN_STRING | ESCAPED_STRING]: "string",
  [ARRAY]: "list",
  [OBJECT]: "object",
};

const isSpace = (byte: number): boolean => byte === 32 || byte === 10 || byte === 13 || byte === 9;

export function skipSpace(bytes: Uint8Array, at: number): number {
  while (bytes[at]! <= 32 && isSpace(bytes[at]!)) at++;
  return at;
}

/** Bytes that are not JSON, or that stop too soon. Only the window can tell which, and on what line. */
export class SyntaxFault {
  readonly at: number;
  readonly expected: string;

  constructor(at: number, expected: string) {
    this.at = at;
    this.expected = expected;
  }
}

/** Stands for what was expected, when the fault is nesting past the limit. */
export const LESS_NESTING = "less nesting";

const isDigit = (byte: number): boolean => byte >= 48 && byte <= 57;

function digitsEnd(bytes: Uint8Array, at: number): number {
  if (!isDigit(bytes[at]!)) throw new SyntaxFault(at, "a digit");
  while (isDigit(bytes[++at]!));
  return at;
}

export function wordEnd(bytes: Uint8Array, at: number, word: string): number {
  for (let offset = 0; offset < word.length; offset++) {
    if (bytes[at + offset] !== word.charCodeAt(offset)) throw new SyntaxFault(at, "a value");
  }
  return at + word.length;
}

/** Takes Python's NaN and Infinity too. */
export function numberEnd(bytes: Uint8Array, start: number): number {
  let at = bytes[start] === 45 ? start + 1 : start;
  if (!isDigit(bytes[at]!)) return wordEnd(bytes, at, bytes[at] === 78 ? "NaN" : "Infinity");
  at = bytes[at] === 48 ? at + 1 : digitsEnd(bytes, at);
  if (bytes[at] === 46) at = digitsEnd(bytes, at + 1);
  if ((bytes[at]! | 32) !== 101) return at;
  return digitsEnd(bytes, bytes[at + 1] === 43 || bytes[at + 1] === 45 ? at + 2 : at + 1);
}

const SHORT_ESCAPES = new Set(Array.from('"\\/bfnrt', (character) => character.charCodeAt(0)));

/** `at` is the backslash. */
export function escapeEnd(bytes: Uint8Array, at: number): number {
  if (SHORT_ESCAPES.has(bytes[at + 1]!)) return at + 2;
  if (bytes[at + 1] !== 117) throw new SyntaxFault(at, "an escape such as \\n or \\\\");
  for (let digit = at + 2; digit < at + 6; digit++) {
    const lower = bytes[digit]! | 32;
    if (!isDigit(bytes[digit]!) && (lower < 97 || lower > 102)) throw new SyntaxFault(at, "four hex digits after \\u");
  }
  return at + 6;
}

/** Copies a valid value without the white space between its tokens, and gives the length. */
export function compact(bytes: Uint8Array, start: number, end: number, target: Uint8Array): number {
  let length = 0;
  let isInString = false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (isInString || byte > 32) target[length++] = byte;
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) target[length++] = bytes[++at]!;
  }
  return length;
}
