import { BLANK, type CellMatcher, NO_MATCH, type WordList } from "../delimited/cell-matcher.ts";
import { PLAIN } from "../delimited/records.ts";
import { isMarked } from "../simd/marks.ts";
import type { Bytes } from "../source.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { exactNumbers } from "./exact-numbers.ts";
import type { Values } from "./encodings.ts";
import { IntList } from "./int-list.ts";
import type { RowPage } from "./row-page.ts";
import type { Numbers } from "./runs.ts";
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

/** Where something was found, in rising order, and the place of each one's word or `BLANK`. */
class Finds {
  readonly places = new IntList();
  readonly words = new IntList();

  add(place: number, word: number): void {
    this.places.push(place);
    this.words.push(word);
  }

  clear(): this {
    this.places.length = this.words.length = 0;
    return this;
  }
}

/** Lets the matcher of delimited text look at one value. */
const ONE_CELL = { starts: new Int32Array(1), ends: new Int32Array(1), kinds: Uint8Array.of(PLAIN), text: () => "" };

function matchBytes(
  { bytes, starts, gap, length }: ByteArrays,
  matcher: CellMatcher,
  list: WordList,
  finds: Finds,
): void {
  const { marks } = list;
  const cell = { ...ONE_CELL, bytes: bytes as Bytes };
  for (let place = 0; place < length; place++) {
    const start = starts[place]!;
    const end = starts[place + 1]! - gap;
    if (start === end) finds.add(place, BLANK);
    else if (end - start === 1 || isMarked(marks, bytes, start) === 1) {
      cell.starts[0] = start;
      cell.ends[0] = end;
      const word = matcher.match(cell, 0, list);
      if (word !== NO_MATCH) finds.add(place, word);
    }
  }
}

/** Visits the numbers that are NaN or among `wanted`. */
function visitEqual(numbers: Float64Array, wanted: number[], visit: (place: number) => void): void {
  const sorted = Float64Array.from(wanted.filter((number) => !Number.isNaN(number))).toSorted();
  const [least, most, all] = [sorted[0] ?? Infinity, sorted.at(-1) ?? -Infinity, new Set([...sorted, NaN])];
  for (let place = 0; place < numbers.length; place++) {
    const number = numbers[place]!;
    if (!(number < least || number > most) && all.has(number)) visit(place);
  }
}

function matchIndexes(indexes: Numbers, words: Int32Array, finds: Finds): void {
  for (let place = 0; place < indexes.length; place++) {
    const word = words[indexes[place]!]!;
    if (word !== NO_MATCH) finds.add(place, word);
  }
}

/** Turns places among a page's values into places among its rows. */
function skipNulls({ items, length }: IntList, nulls: Int32Array): void {
  for (let at = 0, passed = 0; at < length; at++) {
    while (passed < nulls.length && nulls[passed]! <= items[at]! + passed) passed++;
    items[at]! += passed;
  }
}

/** Finds the cells of a column that are blank or are one of some words, and spells as few as it can. */
export class WordFinder {
  private readonly column: StoredColumn;
  private readonly matcher: CellMatcher;
  private readonly list: WordList;
  /** The words that a value of the column could be. */
  private readonly possible: string[];
  private readonly finds = new Finds();
  private page: RowPage | undefined;
  /** The last dictionary, and the word of each of its values unless none has one. */
  private dictionary: { values: Values; words: Int32Array | undefined } | undefined;

  /** `rare` words follow the others. Only text can be one of them. */
  constructor(column: StoredColumn, matcher: CellMatcher, words: readonly string[], rare?: readonly string[]) {
    this.column = column;
    this.matcher = matcher;
    this.list = matcher.list(words, rare);
    this.possible = words.filter((word) => maySpell(column.type.kind, word));
  }

  /** The places count from the page's first row. They are valid until another page is asked about. */
  findsIn(page: RowPage): Finds {
    const { finds } = this;
    if (page === this.page) return finds;
    this.page = page;
    const words = page.indexes && this.wordsOf(page.values);
    if (!page.indexes) this.matchValues(page.values);
    else if (words) matchIndexes(page.indexes, words, finds.clear());
    else finds.clear();
    skipNulls(finds.places, page.nulls);
    return finds;
  }

  private wordsOf(values: Values): Int32Array | undefined {
    if (this.dictionary?.values !== values) {
      this.matchValues(values);
      const { places, words: found } = this.finds;
      const words = places.length > 0 ? new Int32Array(values.length).fill(NO_MATCH) : undefined;
      for (let at = 0; at < places.length; at++) words![places.items[at]!] = found.items[at]!;
      this.dictionary = { values, words };
    }
    return this.dictionary.words;
  }

  private matchValues(values: Values): void {
    const { column, possible, matcher, list } = this;
    const { type } = column;
    const finds = this.finds.clear();
    if (values.length === 0 || (!column.isText && possible.length === 0)) return;
    if (type.kind === "double" || type.kind === "float" || (type.kind === "integer" && type.isSigned)) {
      const wanted = possible.map((word) => (type.kind === "float" ? Math.fround(Number(word)) : Number(word)));
      return visitEqual(exactNumbers(values, type)!, wanted, (place) => {
        const word = list.places.get(column.text(values, place));
        if (word !== undefined) finds.add(place, word);
      });
    }
    // Bytes that are not UTF-8 match nothing, so they need no spelling unless they run into the next value.
    const isAsStored = column.isText && values instanceof ByteArrays && values.gap > 0 && !possible.some(mayBeHex);
    matchBytes(isAsStored ? values : column.textBytes(values), matcher, list, finds);
  }
}
