import { checkExpansion } from "../limits.ts";
import { unpackerOf } from "./codecs.ts";
import { columnLabel, damaged, decoding } from "./damage.ts";
import type { Stored, Values } from "./encodings.ts";
import type { Footer, RowGroup } from "./footer.ts";
import { type Page, pagesOf } from "./pages.ts";
import { readAhead } from "./ranges.ts";
import type { Leaf } from "./schema.ts";

/** Steps through the entries of one leaf in one row group, with one page decoded at a time. */
export class Cursor {
  readonly leaf: Leaf;
  /** The levels of the current entry. Past the last one, they read as the start of another row. */
  definition = 0;
  repetition = 0;

  private readonly pages: Iterator<Page, void>;
  private page: Page | undefined;
  private entry = 0;
  private valueAt = 0;
  private dictionary: { values: Values; texts: (string | undefined)[] } | undefined;

  constructor(leaf: Leaf, pages: Iterator<Page, void>) {
    this.leaf = leaf;
    this.pages = pages;
    this.turnPage();
  }

  /** The current entry's value, or null. Moves on to the next entry. */
  next(): Stored | null {
    const page = this.currentPage();
    const slot = this.advance(page);
    return slot < 0 ? null : page.values.at(slot)!;
  }

  /** As `next`, and spells each value of a dictionary only once. */
  nextText(spell: (value: Stored) => string): string | null {
    const page = this.currentPage();
    const { values } = page;
    const slot = this.advance(page);
    if (slot < 0) return null;
    if (!page.indexes) return spell(values.at(slot)!);
    if (this.dictionary?.values !== values) this.dictionary = { values, texts: Array.from({ length: values.length }) };
    return (this.dictionary.texts[slot] ??= spell(values.at(slot)!));
  }

  private currentPage(): Page {
    if (!this.page) throw damaged(`${columnLabel(this.leaf)} has fewer values than rows`);
    return this.page;
  }

  /** Gives the place in `values` of the entry that it leaves, or -1 if that has none. */
  private advance(page: Page): number {
    let slot = -1;
    if (this.definition === this.leaf.definition) slot = page.indexes ? page.indexes[this.valueAt++]! : this.valueAt++;
    if (++this.entry === page.definitions.length) this.turnPage();
    else this.readLevels(page);
    return slot;
  }

  private turnPage(): void {
    this.page = decoding(columnLabel(this.leaf), () => this.pages.next()).value ?? undefined;
    this.entry = this.valueAt = this.definition = this.repetition = 0;
    if (this.page) this.readLevels(this.page);
  }

  private readLevels({ definitions, repetitions }: Page): void {
    this.definition = definitions[this.entry]!;
    this.repetition = repetitions[this.entry]!;
  }
}

/** A cursor for each of these leaves, by leaf. */
export async function openCursors({ source }: Footer, group: RowGroup, leaves: Leaf[]): Promise<Map<Leaf, Cursor>> {
  const chunks = leaves.map(({ index }) => group.chunks[index]!);
  const read = readAhead(source, chunks);
  const cursors = new Map<Leaf, Cursor>();
  let unpacked = 0;
  for (const [at, leaf] of leaves.entries()) {
    const chunk = chunks[at]!;
    const unpack = await unpackerOf(chunk.codec);
    const pages = pagesOf(await read(chunk), leaf, chunk.entryCount, (packed, length) => {
      checkExpansion(source.size, (unpacked += length));
      return unpack(packed, length);
    });
    cursors.set(leaf, new Cursor(leaf, pages));
  }
  return cursors;
}
