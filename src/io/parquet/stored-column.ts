import type { TypedCell } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import { fittingType } from "../value-kinds.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { SpelledValues } from "./byte-spellers.ts";
import { cellTypeOf, jsonCellType } from "./cells.ts";
import type { Values } from "./encodings.ts";
import type { PageStore } from "./page-store.ts";
import type { Leaf } from "./schema.ts";
import type { Spelling } from "./spellings.ts";
import { type Speller, spellerOf } from "./value-text.ts";
import { type ValueType, valueTypeOf } from "./value-types.ts";

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

function isEachUtf8({ bytes, starts, length }: ByteArrays): boolean {
  try {
    strictUtf8.decode(bytes);
  } catch {
    return false;
  }
  // Two values might share a character.
  for (let place = 0; place < length; place++) if (bytes[starts[place]!]! >> 6 === 2) return false;
  return true;
}

/** A column of the table: where its pages are, and what texts and types their values have. */
export class StoredColumn {
  readonly store: PageStore;
  readonly leaf: Leaf;
  readonly type: ValueType;
  /** Its bytes are its text, unless they are not UTF-8. */
  readonly isText: boolean;

  private readonly spelling: Spelling;
  private readonly spell: Speller;
  private readonly cellType: CellType | undefined;
  private readonly spelled = new WeakMap<Values, ByteArrays | SpelledValues>();

  constructor(store: PageStore, leaf: Leaf, spelling: Spelling = {}) {
    this.store = store;
    this.leaf = leaf;
    this.type = valueTypeOf(leaf.element);
    this.isText = this.type.kind === "text" || this.type.kind === "json";
    this.spelling = spelling;
    this.spell = spellerOf(leaf.element, spelling);
    this.cellType = spelling.cellTypes ? undefined : cellTypeOf(leaf);
  }

  text(values: Values, place: number): string {
    return this.spell(values.at(place)!);
  }

  typeOf(values: Values, place: number): CellType {
    if (this.cellType) return this.cellType;
    const { cellTypes } = this.spelling;
    const text = this.text(values, place);
    return cellTypes ? fittingType(text, cellTypes) : jsonCellType(text);
  }

  typedCell(values: Values, slot: number): TypedCell {
    return slot < 0
      ? { cell: null, type: undefined }
      : { cell: this.text(values, slot), type: this.typeOf(values, slot) };
  }

  /** The texts of at least the first `count` values, as UTF-8. They are made once, and last as long as the values do. */
  textBytes(values: Values, count = values.length): ByteArrays {
    if (!this.spelled.has(values)) {
      const isReady = this.isText && values instanceof ByteArrays && isEachUtf8(values);
      this.spelled.set(values, isReady ? values : new SpelledValues(values, this.type, this.spelling, this.spell));
    }
    const spelled = this.spelled.get(values)!;
    return spelled instanceof ByteArrays ? spelled : spelled.first(count);
  }
}
