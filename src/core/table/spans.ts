import type { SourceCells, Span } from "./table.ts";

export const ABSENT_CELLS: SourceCells = {
  cell: () => undefined,
  typeOf: () => undefined,
  locate: (_, span) => void (span.end = span.start),
};

const [QUOTE, APOSTROPHE, BACKSLASH, ASCII_END] = [34, 39, 92, 128];

/** Gives bytes to cells whose text is not that of their file. A span is valid until the next is spelled. */
export class SpanSpeller {
  private scratch: Uint8Array | undefined;

  /** ASCII with nothing that a file may have escaped, so that these bytes equal those that `spell` gives its text. */
  static isPlain({ bytes, start, end }: Span): boolean {
    for (let at = start; at < end; at++) {
      const byte = bytes[at]!;
      if (byte >= ASCII_END || byte === QUOTE || byte === APOSTROPHE || byte === BACKSLASH) return false;
    }
    return true;
  }

  /** Spans are only compared and searched for ASCII, so any other character can take three bytes of its own. */
  spell(text: string, span: Span): void {
    if (!this.scratch || this.scratch.length < 3 * text.length) this.scratch = new Uint8Array(6 * text.length);
    span.bytes = this.scratch;
    span.start = 0;
    span.end = spellInto(text, this.scratch, 0);
  }
}

/** Writes a text's bytes after `end`, at most three for each of its units, and gives the new end. */
export function spellInto(text: string, bytes: Uint8Array, end: number): number {
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < ASCII_END) bytes[end++] = unit;
    else for (let shift = 14; shift >= 0; shift -= 7) bytes[end++] = ASCII_END | (unit >>> shift);
  }
  return end;
}
