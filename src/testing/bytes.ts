import { type ByteSink, type ByteSource, rangeReader } from "../io/source.ts";

export type Content = string | Uint8Array;

export const bytesOf = (content: Content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);

/** Written out, so that the tests do not lean on the codec that they check. */
const WINDOWS_1252 = new Map([
  ["€", 0x80],
  ["…", 0x85],
  ["–", 0x96],
]);

export const windows1252 = (text: string) =>
  Uint8Array.from(text, (character) => WINDOWS_1252.get(character) ?? character.charCodeAt(0));

/** Much quicker than a blob when chunks are a few bytes long. */
export function memorySource(content: Content): ByteSource {
  const bytes = bytesOf(content);
  const source: ByteSource = {
    size: bytes.length,
    read: async (start, end) => bytes.slice(start, end),
    reader: (start) => rangeReader(source, start),
  };
  return source;
}

export function memorySink(): ByteSink & { bytes(): Buffer } {
  const pieces: Uint8Array[] = [];
  return { write: async (piece) => void pieces.push(piece), bytes: () => Buffer.concat(pieces) };
}
