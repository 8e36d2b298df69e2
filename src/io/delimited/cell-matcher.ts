import { BLANKS, trimBlanks } from "../../core/values/white-space.ts";
import { MARK_COUNT, openingMark } from "../simd/marks.ts";
import { startsWith } from "../source.ts";
import type { Codec } from "../text/codec.ts";
import { ESCAPED, type Records } from "./records.ts";

export const NO_MATCH = -2;
export const BLANK = -1;

const BACKSLASH = 92;

/** Words to look for in cells, as text and as bytes. */
export interface WordList {
  places: ReadonlyMap<string, number>;
  /** By a word's first byte, and then by its length. */
  byFirst: ({ bytes: Uint8Array; word: number }[] | undefined)[][];
  mostBytes: number;
}

const NO_WORDS: WordList = { places: new Map(), byFirst: Array.from({ length: 256 }, () => []), mostBytes: 0 };

/** Compares a cell's trimmed text with a few words without making a string of it. */
export class CellMatcher {
  /** Marks how a blank, and every word of every list, may start. */
  readonly mayMatch = new Uint8Array(MARK_COUNT);

  private readonly codec: Codec;
  private readonly lists = new Map<string, WordList>();
  private readonly encodings = new Map<string, Uint8Array | null>();
  /** 1 for a byte that starts or ends some white space. */
  private readonly edgesSpace = new Uint8Array(256);
  private readonly spacesByFirst: Uint8Array[][] = Array.from({ length: 256 }, () => []);
  private readonly spacesByLast: Uint8Array[][] = Array.from({ length: 256 }, () => []);

  constructor(codec: Codec) {
    this.codec = codec;
    this.mayMatch[BACKSLASH] = 1;
    for (const space of BLANKS.map(codec.encode)) {
      if (space === null) continue;
      this.mayMatch[space[0]!] = this.edgesSpace[space[0]!] = this.edgesSpace[space.at(-1)!] = 1;
      this.spacesByFirst[space[0]!]!.push(space);
      this.spacesByLast[space.at(-1)!]!.push(space);
    }
  }

  /** `rare` words follow the others in the list. They are unlikely, and must not slow the reading of numbers. */
  list(words: readonly string[], rare: readonly string[] = []): WordList {
    const key = JSON.stringify([words, rare.length]);
    let list = this.lists.get(key);
    if (list) return list;
    const places = new Map<string, number>();
    this.lists.set(key, (list = { places, byFirst: Array.from({ length: 256 }, () => []), mostBytes: 0 }));
    for (const [word, text] of [...words, ...rare].entries()) {
      const bytes = places.has(text) ? null : this.encoded(text);
      if (!bytes?.length) continue;
      places.set(text, word);
      this.mayMatch[word >= words.length && /^\d../.test(text) ? openingMark(bytes, 0) : bytes[0]!] = 1;
      (list.byFirst[bytes[0]!]![bytes.length] ??= []).push({ bytes, word });
      list.mostBytes = Math.max(list.mostBytes, bytes.length);
    }
    return list;
  }

  /** The place of the cell's text in `list`, or `BLANK`, or `NO_MATCH`. */
  match(records: Records, cell: number, list: WordList): number {
    const { bytes } = records;
    let start = records.starts[cell]!;
    let end = records.ends[cell]!;
    if (this.edgesSpace[bytes[start]!] === 1) {
      for (let space; start < end && (space = this.spaceAfter(bytes, start)) > 0;) start += space;
    }
    if (start >= end) return BLANK;
    if (this.edgesSpace[bytes[end - 1]!] === 1) {
      for (let space; (space = this.spaceBefore(bytes, end)) > 0;) end -= space;
    }

    const length = end - start;
    if (records.kinds[cell] === ESCAPED) {
      // Escapes can at most double a word's length.
      if (length > 2 * list.mostBytes) return NO_MATCH;
      return list.places.get(trimBlanks(records.text(cell))) ?? NO_MATCH;
    }
    const byLength = list.byFirst[bytes[start]!]!;
    const candidates = length < byLength.length ? byLength[length] : undefined;
    if (candidates === undefined) return NO_MATCH;
    for (let at = 0; at < candidates.length; at++) {
      const candidate = candidates[at]!.bytes;
      let same = 0;
      while (same < length && bytes[start + same] === candidate[same]) same++;
      if (same === length) return candidates[at]!.word;
    }
    return NO_MATCH;
  }

  isBlank(records: Records, cell: number): boolean {
    const start = records.starts[cell]!;
    if (start === records.ends[cell]) return true;
    return this.mayMatch[records.bytes[start]!] === 1 && this.match(records, cell, NO_WORDS) === BLANK;
  }

  private encoded(text: string): Uint8Array | null {
    if (!this.encodings.has(text)) this.encodings.set(text, this.codec.encode(text));
    return this.encodings.get(text)!;
  }

  private spaceAfter(bytes: Uint8Array, start: number): number {
    const spaces = this.spacesByFirst[bytes[start]!]!;
    for (let at = 0; at < spaces.length; at++) if (startsWith(bytes, spaces[at]!, start)) return spaces[at]!.length;
    return 0;
  }

  private spaceBefore(bytes: Uint8Array, end: number): number {
    const spaces = this.spacesByLast[bytes[end - 1]!]!;
    for (let at = 0; at < spaces.length; at++) {
      if (startsWith(bytes, spaces[at]!, end - spaces[at]!.length)) return spaces[at]!.length;
    }
    return 0;
  }
}
