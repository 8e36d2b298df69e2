import { BLANK, type CellMatcher, NO_MATCH, type WordList } from "../delimited/cell-matcher.ts";
import { PLAIN } from "../delimited/records.ts";
import { openingMark } from "../simd/marks.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { exactNumbers } from "./exact-numbers.ts";
import type { Values } from "./encodings.ts";
import type { StoredColumn } from "./stored-column.ts";
import type { ValueType } from "./value-types.ts";

/** False only where no value of this type is spelled so. */
export function maySpell(kind: ValueType["kind"], word: string): boolean {
  switch (kind) {
    case "integer":
    case "decimal":
      return /^-?\d+(\.\d+)?$/.test(word);
    case "double":
    case "float":
    case "half":
      return word === "NaN" || !Number.isNaN(Number(word));
    case "date":
    case "timestamp":
      return /^[+-]?\d{4,}-(?!00)/.test(word);
    case "time":
      return /^-?\d+:/.test(word);
    case "boolean":
      return word === "true" || word === "false";
    case "uuid":
      return /^[\da-f]{8}-/.test(word);
    default:
      return true;
  }
}

/** Bytes that are not UTF-8 are shown in hexadecimal. */
const mayBeHex = (word: string): boolean => /^([\da-f]{2})*[89a-f][\da-f]([\da-f]{2})*$/.test(word);

/** Finds which values of a page or a dictionary are blank or are one of some words, and spells as few as it can. */
export class WordFinder {
  private readonly column: StoredColumn;
  private readonly matcher: CellMatcher;
  private readonly list: WordList;
  /** The words that a value of the column could be. */
  private readonly possible: string[];
  private lastValues: Values | undefined;
  private found = new Int32Array(0);
  private hasFound = false;

  /** `rare` words follow the others. Only text can be one of them. */
  constructor(column: StoredColumn, matcher: CellMatcher, words: readonly string[], rare?: readonly string[]) {
    this.column = column;
    this.matcher = matcher;
    this.list = matcher.list(words, rare);
    this.possible = words.filter((word) => maySpell(column.type.kind, word));
  }

  /**
   * For each value: the place of its word, `BLANK` or `NO_MATCH`. Null when all are the last. It is valid until other
   * values are asked about.
   */
  wordsOf(values: Values): Int32Array | null {
    if (values.length === 0 || (!this.column.isText && this.possible.length === 0)) return null;
    if (values !== this.lastValues) {
      this.lastValues = values;
      if (this.found.length < values.length) this.found = new Int32Array(values.length);
      this.found.fill(NO_MATCH, 0, values.length);
      this.hasFound = this.find(values);
    }
    return this.hasFound ? this.found : null;
  }

  private find(values: Values): boolean {
    const { column, possible } = this;
    const { type } = column;
    // Bytes that are not UTF-8 match nothing, so there is no need to look for them, unless they run into the next value.
    if (column.isText && values instanceof ByteArrays && values.gap > 0 && !possible.some(mayBeHex))
      return this.matchBytes(values);
    if (values instanceof Float32Array)
      return this.matchNumbers(
        values,
        exactNumbers(values, type)!,
        possible.map((word) => Math.fround(Number(word))),
      );
    if (type.kind === "double" || (type.kind === "integer" && type.isSigned))
      return this.matchNumbers(values, exactNumbers(values, type)!, possible.map(Number));
    return this.matchBytes(column.textBytes(values));
  }

  /** Spells only the values that are NaN, or equal to the number that some word reads as. */
  private matchNumbers(values: Values, numbers: Float64Array, wanted: number[]): boolean {
    const { found, column, list } = this;
    const finite = wanted.filter((number) => !Number.isNaN(number));
    const [least, most] = [
      finite.reduce((a, b) => Math.min(a, b), Infinity),
      finite.reduce((a, b) => Math.max(a, b), -Infinity),
    ];
    const candidates = new Set([...finite, NaN]);
    let hasFound = false;
    for (let place = 0; place < numbers.length; place++) {
      const number = numbers[place]!;
      if (number < least || number > most || !candidates.has(number)) continue;
      found[place] = list.places.get(column.text(values, place)) ?? NO_MATCH;
      hasFound = true;
    }
    return hasFound;
  }

  private matchBytes({ bytes, starts, gap, length }: ByteArrays): boolean {
    const { found, matcher, list } = this;
    const { mayMatch } = matcher;
    const one = {
      bytes: bytes as Uint8Array<ArrayBuffer>,
      starts: new Int32Array(1),
      ends: new Int32Array(1),
      kinds: Uint8Array.of(PLAIN),
      text: () => "",
    };
    let hasFound = false;
    for (let place = 0; place < length; place++) {
      const start = starts[place]!;
      const end = starts[place + 1]! - gap;
      let word = BLANK;
      if (start < end) {
        if (mayMatch[bytes[start]!] === 0 && (end - start < 3 || mayMatch[openingMark(bytes, start)] === 0)) continue;
        one.starts[0] = start;
        one.ends[0] = end;
        word = matcher.match(one, 0, list);
        if (word === NO_MATCH) continue;
      }
      found[place] = word;
      hasFound = true;
    }
    return hasFound;
  }
}
