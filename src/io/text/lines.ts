import { type ByteSource, chunksOf } from "../source.ts";

export const LF = 10;
export const CR = 13;

/** A place in a text: its byte offset, and its line counted from 1. */
export interface TextPosition {
  offset: number;
  line: number;
}

/** The start of the line that is `count` lines further down, or the end of the text. LF, CRLF and CR end a line. */
export async function skipLines(source: ByteSource, from: TextPosition, count: number): Promise<TextPosition> {
  if (count === 0) return from;
  let { offset, line } = from;
  let previous = 0;
  for await (const chunk of chunksOf(source, offset, 2 ** 16)) {
    for (const byte of chunk) {
      const endsCrLf = byte === LF && previous === CR;
      if (line === from.line + count && !endsCrLf) return { offset, line };
      if (byte === CR || (byte === LF && !endsCrLf)) line++;
      previous = byte;
      offset++;
    }
  }
  return { offset, line };
}
