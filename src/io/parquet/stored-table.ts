import type { Job } from "../../core/job.ts";
import type { SpoolMaker } from "../spool.ts";
import type { Values } from "./encodings.ts";
import { exactNumbers } from "./exact-numbers.ts";
import type { Footer } from "./footer.ts";
import { PageStore } from "./page-store.ts";
import { ParquetRows } from "./row-source.ts";
import { isPlain, type Leaf } from "./schema.ts";
import { savedSpellings, type Spelling } from "./spellings.ts";
import { StoredColumn } from "./stored-column.ts";
import { ticksOf } from "./times.ts";
import { type ValueType, valueTypeOf } from "./value-types.ts";

export interface StoredTable {
  rows: ParquetRows;
  /** For each column. */
  spellings: (Spelling | undefined)[];
}

type FractionTest = ((place: number) => boolean) | undefined;

/** Tells whether a value has a fraction of a second. Undefined where a quick look shows that none has. */
function fractionTest(values: Values, type: ValueType, perSecond: number): FractionTest {
  const seconds = exactNumbers(values, type, perSecond);
  if (seconds && !seconds.includes(NaN)) return undefined;
  return (place) => ticksOf(values.at(place)!) % BigInt(perSecond) !== 0n;
}

/** A column of times shows fractions of a second in all its cells or in none, which takes a look ahead. */
async function timeSpelling(store: PageStore, leaf: Leaf, pause: () => Promise<void>): Promise<Spelling | undefined> {
  const type = valueTypeOf(leaf.element);
  if (!("unitDigits" in type)) return undefined;
  let last: { values: Values; hasFraction: FractionTest } | undefined;
  for await (const { values, indexes } of store.pagesOf([leaf], { firstRow: 0, rowCount: Infinity })[0]!) {
    if (last?.values !== values) last = { values, hasFraction: fractionTest(values, type, 10 ** type.unitDigits) };
    const { hasFraction } = last;
    // A dictionary may have values that no row uses.
    if (
      hasFraction &&
      (indexes ?? new Uint32Array(values.length)).some((index, at) => hasFraction(indexes ? index : at))
    )
      return { decimals: type.unitDigits };
    await pause();
  }
  return undefined;
}

/** Does what has to be done once before any cell has a text. */
export async function storedTable(footer: Footer, makeSpool: SpoolMaker, job: Job): Promise<StoredTable> {
  const { fields } = footer;
  const store = new PageStore(footer);
  const saved = savedSpellings(footer.keyValues);
  const spellings = fields.map(({ name }) => saved.get(name));
  const columns: StoredColumn[] = [];
  const nested: number[] = [];
  for (const [at, { node }] of fields.entries()) {
    const pause = (): Promise<void> => job.checkpoint({ task: "Checking times", done: at / fields.length });
    if (!isPlain(node)) nested.push(at);
    else columns[at] = new StoredColumn(store, node, (spellings[at] ??= await timeSpelling(store, node, pause)));
  }
  if (nested.length > 0) {
    const { spoolNested } = await import("./nested-texts.ts");
    const texts = await spoolNested(
      footer,
      nested.map((at) => fields[at]!.node),
      makeSpool,
      job,
    );
    const textStore = new PageStore(texts);
    nested.forEach(
      (at, place) => (columns[at] = new StoredColumn(textStore, texts.root.leaves[place]!, spellings[at])),
    );
  }
  return { rows: new ParquetRows(footer, columns, makeSpool), spellings };
}
