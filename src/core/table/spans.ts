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
    const bytes = (span.bytes = this.scratch);
    let end = 0;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit < 0x80) bytes[end++] = unit;
      else for (let shift = 14; shift >= 0; shift -= 7) bytes[end++] = 0x80 | (unit >>> shift);
    }
    span.start = 0;
    span.end = end;
  }
}
