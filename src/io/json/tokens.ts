import { MOST_JSON_DEPTH } from "../limits.ts";
import type { Codec } from "../text/codec.ts";
import {
  ARRAY,
  BACKSLASH,
  BOOLEAN,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  ESCAPED_STRING,
  escapeEnd,
  LESS_NESTING,
  NULL,
  NUMBER,
  numberEnd,
  OBJECT,
  OPEN_ARRAY,
  OPEN_OBJECT,
  PLAIN_STRING,
  QUOTE,
  skipSpace,
  SyntaxFault,
  wordEnd,
} from "./syntax.ts";

/** A token is the place of its first slot. Spans include quotes and brackets. */
export const KIND = 0;
export const KEY_START = 1;
export const KEY_END = 2;
export const START = 3;
export const END = 4;
/** The token after this one's members, which start at `token + TOKEN_SLOTS`. */
export const NEXT = 5;
export const TOKEN_SLOTS = 6;

/** Checks one value, and notes where it and its members lie, making no strings. Arrays are checked but not entered. */
export class Tokens {
  /** A zero byte must follow the text: it ends every loop, which spares them a check of the length. */
  bytes: Uint8Array = new Uint8Array(1);
  slots = new Int32Array(256 * TOKEN_SLOTS);
  readonly codec: Codec;

  private used = 0;
  private kind = 0;
  private stringBits = 0;

  constructor(codec: Codec) {
    this.codec = codec;
  }

  get isAscii(): boolean {
    return this.stringBits < 0x80;
  }

  /** Reads the value at `at` into token 0, and gives its end. */
  read(at: number): number {
    this.used = this.stringBits = 0;
    return this.note(at, at, at, 0);
  }

  /** Only checks the value at `at`, and gives its end. */
  skip(at: number, depth: number): number {
    return this.valueEnd(at, depth, false);
  }

  keyEnd(at: number): number {
    if (this.bytes[at] !== QUOTE) throw new SyntaxFault(at, "a key in double quotes");
    return this.stringEnd(at);
  }

  valueStart(keyEnd: number): number {
    const at = skipSpace(this.bytes, keyEnd);
    if (this.bytes[at] !== COLON) throw new SyntaxFault(at, "a colon");
    return skipSpace(this.bytes, at + 1);
  }

  string(start: number, end: number): string {
    const text = this.codec.decode(this.bytes, start + 1, end - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }

  private note(keyStart: number, keyEnd: number, start: number, depth: number): number {
    const token = this.used;
    if ((this.used += TOKEN_SLOTS) > this.slots.length) {
      const larger = new Int32Array(2 * this.slots.length);
      larger.set(this.slots);
      this.slots = larger;
    }
    const end = this.valueEnd(start, depth, true);
    const { slots } = this;
    slots[token + KIND] = this.kind;
    slots[token + KEY_START] = keyStart;
    slots[token + KEY_END] = keyEnd;
    slots[token + START] = start;
    slots[token + END] = end;
    slots[token + NEXT] = this.used;
    return end;
  }

  private valueEnd(at: number, depth: number, notesMembers: boolean): number {
    const { bytes } = this;
    const first = bytes[at];
    if (first === QUOTE) return this.stringEnd(at);
    if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
      if (depth >= MOST_JSON_DEPTH) throw new SyntaxFault(at, LESS_NESTING);
      const end = first === OPEN_OBJECT ? this.objectEnd(at, depth + 1, notesMembers) : this.arrayEnd(at, depth + 1);
      this.kind = first === OPEN_OBJECT ? OBJECT : ARRAY;
      return end;
    }
    this.kind = first === 110 ? NULL : first === 116 || first === 102 ? BOOLEAN : NUMBER;
    if (this.kind === NUMBER) return numberEnd(bytes, at);
    return wordEnd(bytes, at, first === 110 ? "null" : first === 116 ? "true" : "false");
  }

  private objectEnd(start: number, depth: number, notesMembers: boolean): number {
    const { bytes } = this;
    let at = skipSpace(bytes, start + 1);
    if (bytes[at] === CLOSE_OBJECT) return at + 1;
    for (;;) {
      const keyEnd = this.keyEnd(at);
      const value = this.valueStart(keyEnd);
      at = skipSpace(bytes, notesMembers ? this.note(at, keyEnd, value, depth) : this.valueEnd(value, depth, false));
      if (bytes[at] === CLOSE_OBJECT) return at + 1;
      if (bytes[at] !== COMMA) throw new SyntaxFault(at, "a comma or }");
      at = skipSpace(bytes, at + 1);
    }
  }

  private arrayEnd(start: number, depth: number): number {
    const { bytes } = this;
    let at = skipSpace(bytes, start + 1);
    if (bytes[at] === CLOSE_ARRAY) return at + 1;
    for (;;) {
      at = skipSpace(bytes, this.valueEnd(at, depth, false));
      if (bytes[at] === CLOSE_ARRAY) return at + 1;
      if (bytes[at] !== COMMA) throw new SyntaxFault(at, "a comma or ]");
      at = skipSpace(bytes, at + 1);
    }
  }

  private stringEnd(start: number): number {
    const { bytes } = this;
    let at = start + 1;
    let bits = 0;
    this.kind = PLAIN_STRING;
    for (let byte = bytes[at]!; byte !== QUOTE; byte = bytes[at]!) {
      bits |= byte;
      if (byte < 32) throw new SyntaxFault(at, "a closing quote");
      if (byte !== BACKSLASH) at++;
      else {
        at = escapeEnd(bytes, at);
        this.kind = ESCAPED_STRING;
      }
    }
    this.stringBits |= bits;
    return at + 1;
  }
}
