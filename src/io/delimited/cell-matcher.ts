import { BLANKS, trimBlanks } from "../../core/values/white-space.ts";
import { markByte, markPair, markTriple, newMarks } from "../simd/marks.ts";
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
  /** Marks how its words and blank cells may start. What ends a word of one byte is left to the caller to mark. */
  marks: Uint8Array;
}

const byByte = <T>(): T[][] => Array.from({ length: 256 }, () => []);

const NO_WORDS: WordList = { places: new Map(), byFirst: byByte(), mostBytes: 0, marks: newMarks() };

/** White space in one encoding. */
interface Spaces {
  /** 1 for a byte that starts or ends some white space. */
  edges: Uint8Array;
  byFirst: Uint8Array[][];
  byLast: Uint8Array[][];
}

// Both take longer to make than a small file takes to read, and a table may have thousands of files.
const knownSpaces = new Map<string, Spaces>();
const knownLists = new Map<string, WordList>();
const MOST_KNOWN_LISTS = 256;

function spacesOf(codec: Codec): Spaces {
  const spaces: Spaces = { edges: new Uint8Array(256), byFirst: byByte(), byLast: byByte() };
  for (const space of BLANKS.map(codec.encode)) {
    if (space === null) continue;
    spaces.edges[space[0]!] = spaces.edges[space.at(-1)!] = 1;
    spaces.byFirst[space[0]!]!.push(space);
    spaces.byLast[space.at(-1)!]!.push(space);
  }
  return spaces;
}

/** Many values start with a letter or digit, so such a word is marked by its first three bytes, if no file escapes them. */
const COMMON_START = /^[a-z\d][^"'\\]{2}/i;

function wordList(codec: Codec, words: readonly string[]): WordList {
  const places = new Map<string, number>();
  const list: WordList = { places, byFirst: byByte(), mostBytes: 0, marks: newMarks() };
  for (const [word, text] of words.entries()) {
    const bytes = places.has(text) ? null : codec.encode(text);
    if (!bytes?.length) continue;
    places.set(text, word);
    (COMMON_START.test(text) ? markTriple : markPair)(list.marks, bytes);
    (list.byFirst[bytes[0]!]![bytes.length] ??= []).push({ bytes, word });
    list.mostBytes = Math.max(list.mostBytes, bytes.length);
  }
  markByte(list.marks, BACKSLASH);
  for (const space of BLANKS.map(codec.encode)) if (space) markByte(list.marks, space[0]!);
  return list;
}

/** Compares a cell's trimmed text with a few words without making a string of it. */
export class CellMatcher {
  /** 1 for a byte that starts or ends some white space. */
  readonly edgesSpace: Spaces["edges"];

  private readonly codec: Codec;
  private readonly spacesByFirst: Spaces["byFirst"];
  private readonly spacesByLast: Spaces["byLast"];

  constructor(codec: Codec) {
    const spaces = knownSpaces.get(codec.encoding) ?? spacesOf(codec);
    knownSpaces.set(codec.encoding, spaces);
    this.codec = codec;
    this.edgesSpace = spaces.edges;
    this.spacesByFirst = spaces.byFirst;
    this.spacesByLast = spaces.byLast;
  }

  /** `rare` words follow the others in the list. They must be the same in every call that gives any. */
  list(words: readonly string[], rare: readonly string[] = []): WordList {
    const key = JSON.stringify([this.codec.encoding, words, rare.length]);
    const list = knownLists.get(key) ?? wordList(this.codec, [...words, ...rare]);
    if (knownLists.size > MOST_KNOWN_LISTS) knownLists.clear();
    knownLists.set(key, list);
    return list;
  }

  /** The place of the cell's text in `list`, or `BLANK`, or `NO_MATCH`. */
  match(records: Pick<Records, "bytes" | "starts" | "ends" | "kinds" | "text">, cell: number, list: WordList): number {
    const { bytes } = records;
    let start = records.starts[cell]!;
    let end = records.ends[cell]!;
    if (this.edgesSpace[bytes[start]!] === 1) {
      for (let space; start < end && (space = this.spaceAfter(bytes, start)) > 0;) start += space;
    }
    if (start >= end) return BLANK;
    const byLength = list.byFirst[bytes[start]!]!;
    // Only a backslash can make a text start with another byte than its cell does.
    if (byLength.length === 0 && bytes[start] !== BACKSLASH) return NO_MATCH;
    if (this.edgesSpace[bytes[end - 1]!] === 1) {
      for (let space; (space = this.spaceBefore(bytes, end)) > 0;) end -= space;
    }

    const length = end - start;
    if (records.kinds[cell] === ESCAPED) {
      // Escapes can at most double a word's length.
      if (length > 2 * list.mostBytes) return NO_MATCH;
      return list.places.get(trimBlanks(records.text(cell))) ?? NO_MATCH;
    }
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
    return this.edgesSpace[records.bytes[start]!] === 1 && this.match(records, cell, NO_WORDS) === BLANK;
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
