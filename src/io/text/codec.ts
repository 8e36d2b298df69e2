import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";

/** An encoding in which an ASCII byte always stands for itself, so that the file can be scanned as it is. */
export interface Codec {
  readonly encoding: string;
  decode(bytes: Uint8Array, start: number, end: number): string;
  /** Null when the encoding lacks one of the characters. */
  encode(text: string): Uint8Array | null;
}

const NOT_SCANNABLE = /^(utf-16|shift_jis|euc-|gb|big5|iso-2022)/;
/** Up to this length, ASCII is made from its codes in less time than a call into the decoder takes. */
const SHORT_TEXT_BYTES = 40;
const CODES_BY_LENGTH = Array.from({ length: SHORT_TEXT_BYTES + 1 }, (_, length) => Array<number>(length).fill(0));

export const isScannable = (encoding: string): boolean => !NOT_SCANNABLE.test(encoding);

/** The WHATWG name of an encoding label. */
export function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new LacunaError(
      "unknown-encoding",
      `${quoted(label)} is not a known encoding. Use a WHATWG label, such as utf-8, windows-1252 or shift_jis.`,
    );
  }
}

/** Decodes a whole text. Node 20 gets Windows-1252 wrong unless it is asked to stream. */
export function decodeAll(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function singleByteEncoder(encoding: string): Codec["encode"] {
  const characters = decodeAll(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    encoding,
  );
  const byteOf = new Map([...characters].map((character, byte) => [character, byte]));
  return (text) => {
    const bytes = [...text].map((character) => byteOf.get(character) ?? -1);
    return bytes.includes(-1) ? null : Uint8Array.from(bytes);
  };
}

export function codecFor(encoding: string): Codec {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  const encoder = new TextEncoder();
  const options = encoding === "utf-8" ? undefined : { stream: true };
  return {
    encoding,
    decode(bytes, start, end) {
      const codes = CODES_BY_LENGTH[end - start];
      if (codes) {
        let at = start;
        for (; at < end && bytes[at]! < 0x80; at++) codes[at - start] = bytes[at]!;
        if (at === end) return String.fromCharCode(...codes);
      }
      return decoder.decode(bytes.subarray(start, end), options);
    },
    encode: encoding === "utf-8" ? (text) => encoder.encode(text) : singleByteEncoder(encoding),
  };
}

export const UTF8 = codecFor("utf-8");
