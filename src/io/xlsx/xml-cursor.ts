import { CR } from "../text/lines.ts";
import { UTF8 } from "../text/codec.ts";
import { trailLength } from "../text/utf8-census.ts";
import { decodeOffice, decodeXml, normalLineEnds } from "./escapes.ts";

const [QUOTE, AMPERSAND, APOSTROPHE, SLASH, ZERO, LESS, GREATER, UNDERSCORE, X] = [34, 38, 39, 47, 48, 60, 62, 95, 120];
const SPACE = 32;
const MOST_DIGITS = 9;

/** A cursor looks this far past the end of its elements, so a buffer needs as much to spare. */
export const LOOKAHEAD_BYTES = 8;

/** Up to eight characters to be matched at once: their number, and then each half with its mask. */
export type Literal = Int32Array;

export function literal(text: string): Literal {
  const halves = [text.slice(0, 4), text.slice(4)].flatMap((half) => [
    [...half].reduceRight((word, character) => (word << 8) | character.charCodeAt(0), 0),
    256 ** half.length - 1,
  ]);
  return Int32Array.of(text.length, ...halves);
}

const T = { open: literal("<t>"), withAttributes: literal("<t "), close: literal("</t>") };

/** Some UTF-8 in a buffer that will be used again. */
export interface Span {
  bytes: Uint8Array;
  start: number;
  end: number;
}

/** The text that a span of XML stands for. */
export const unescaped = ({ bytes, start, end }: Span): string =>
  decodeOffice(decodeXml(normalLineEnds(UTF8.decode(bytes, start, end))));

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** The whole number that a span spells, or -1. */
export function integerIn({ bytes, start, end }: Span): number {
  if (end - start > MOST_DIGITS) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = 10 * value + digit;
  }
  return value;
}

/** Steps through XML in UTF-8 without making strings. Its last element must be closed, since a search ends at a tag. */
export class XmlCursor implements Span {
  readonly bytes: Uint8Array;
  at: number;
  /** Where the text that was read last lies. */
  start = 0;
  end = 0;
  /** That text is well-formed and has no escapes, so its bytes can be copied as they are. */
  isVerbatim = true;
  private readonly view: DataView;

  constructor(bytes: Uint8Array, at: number) {
    this.bytes = bytes;
    this.at = at;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  isAt(byte: number): boolean {
    return this.bytes[this.at] === byte;
  }

  /** Passes a literal, if it comes next. */
  skip(expected: Literal): boolean {
    const { view, at } = this;
    if ((view.getInt32(at, true) & expected[2]!) !== expected[1]) return false;
    const length = expected[0]!;
    if (length > 4 && (view.getInt32(at + 4, true) & expected[4]!) !== expected[3]) return false;
    this.at = at + length;
    return true;
  }

  skipByte(expected: number): boolean {
    if (this.bytes[this.at] !== expected) return false;
    this.at++;
    return true;
  }

  skipSpace(): void {
    while (this.bytes[this.at]! <= SPACE) this.at++;
  }

  /** Reads a whole number, or gives -1 when none comes next. */
  integer(): number {
    const { bytes, at: first } = this;
    let at = first;
    let value = 0;
    for (let digit = bytes[at]! - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at]! - ZERO)
      value = (10 * value + digit) | 0;
    this.at = at;
    return at === first || at - first > MOST_DIGITS ? -1 : value;
  }

  /** Passes the rest of a start tag, whose attributes are of no interest. */
  skipTag(): "open" | "empty" | undefined {
    const { bytes } = this;
    let isQuoted = false;
    for (let at = this.at; ; at++) {
      const byte = bytes[at]!;
      if (byte > GREATER) continue;
      if (byte === QUOTE) isQuoted = !isQuoted;
      else if (byte === LESS || byte === APOSTROPHE) return undefined;
      else if (byte === GREATER && !isQuoted) {
        this.at = at + 1;
        return bytes[at - 1] === SLASH ? "empty" : "open";
      }
    }
  }

  /** Reads the text up to the next tag. */
  text(): void {
    const { bytes } = this;
    let at = (this.start = this.at);
    let isVerbatim = true;
    for (let byte = bytes[at]!; byte !== LESS; byte = bytes[++at]!) {
      if (byte > 0x7f) {
        const trail = trailLength(bytes, at, bytes.length);
        if (trail === 0) isVerbatim = false;
        at += trail;
      } else if (byte === AMPERSAND || byte === CR || (byte === UNDERSCORE && bytes[at + 1] === X)) isVerbatim = false;
    }
    this.at = this.end = at;
    this.isVerbatim = isVerbatim;
  }

  /** Reads the text of a <t>, if one comes next. */
  textElement(): boolean {
    if (!this.skip(T.open) && !(this.skip(T.withAttributes) && this.skipTag() === "open")) return false;
    this.text();
    return this.skip(T.close);
  }
}
