// oxlint-disable typescript/triple-slash-reference, import/default -- the build makes that module
/// <reference path="../simd/binary.d.ts" />
import { instantiate, sharedIfAllowed } from "../simd/instantiate.ts";
import type { Field } from "./field.ts";
import binary from "./kernel.assembly.ts?binary";

const PAGES = 48;

type Constant = "TEXT" | "TEXT_BYTES" | "KEYS" | "KEY_BYTES" | "MOST_FIELDS" | "ROWS" | "CELL_KINDS" | "COUNTS";

interface Exports extends Record<Constant | "runEnd" | "rowBytes" | "countedFields", { value: number }> {
  clearFields(columns: number): void;
  addField(
    id: number,
    parent: number,
    key: number,
    length: number,
    column: number,
    kinds: number,
    enters: boolean,
  ): void;
  readRun(from: number, limit: number, isArray: boolean, writesRows: boolean): number;
  asciiEnd(from: number, limit: number): number;
}

/** Records that the kernel has read. Its arrays are valid until the kernel's next call. */
export interface Run {
  count: number;
  /** The end of its last record, in the kernel's text. */
  end: number;
  /** The records as spooled rows. */
  rows: Uint8Array;
  /** The kind of each cell, row by row. */
  cellKinds: Uint8Array;
  /** Four numbers for each field that was met: its place in `fields`, `timesSeen`, `objectCount` and its kinds. */
  counts: Int32Array;
}

/** Reads runs of records that bring no new key, and no new kind of value under a key. */
export class JsonKernel {
  readonly textCapacity: number;
  /** The reading whose fields and text it holds. */
  user: symbol | undefined;
  /** The fields that it knows, parents first. */
  fields: Field[] = [];

  private readonly exports: Exports;
  private readonly memory: Uint8Array;

  constructor() {
    const { exports, buffer } = instantiate(binary, PAGES);
    this.exports = exports as Exports;
    this.memory = new Uint8Array(buffer);
    this.textCapacity = this.exports.TEXT_BYTES.value;
  }

  /** Replaces the fields that it knows with those under `root`. False if they are too many for it. */
  setFields(root: Field, columnCount: number): boolean {
    const { exports, memory } = this;
    const [keys, keyBytes, mostFields] = [exports.KEYS.value, exports.KEY_BYTES.value, exports.MOST_FIELDS.value];
    const fields = (this.fields = [root]);
    if (columnCount > mostFields) return false;
    exports.clearFields(columnCount);
    for (let parent = 0, key = 0; parent < fields.length; parent++) {
      for (const field of fields[parent]!.children?.values() ?? []) {
        const { savedKey, column, kinds } = field;
        // A declared column that the file lacks has no key.
        if (savedKey.length === 0) continue;
        if (fields.length === mostFields || key + savedKey.length > keyBytes) return false;
        memory.set(savedKey, keys + key);
        exports.addField(fields.length, parent, key, savedKey.length, column, kinds, !field.isWhole && !field.isMixed);
        fields.push(field);
        key += savedKey.length;
      }
    }
    return true;
  }

  setText(bytes: Uint8Array): void {
    const text = this.exports.TEXT.value;
    this.memory.set(bytes, text);
    this.memory[text + bytes.length] = 0;
  }

  /** The place of the text's first byte over 127 from `from` on, or `limit`. */
  asciiEnd(from: number, limit: number): number {
    return this.exports.asciiEnd(from, limit);
  }

  /** Reads the records that follow one that ends at `from`, and that end by `limit`. */
  readRun(from: number, limit: number, isArray: boolean, writesRows: boolean): Run | undefined {
    const { exports, memory } = this;
    const count = exports.readRun(from, limit, isArray, writesRows);
    if (count === 0) return undefined;
    return {
      count,
      end: exports.runEnd.value,
      rows: memory.subarray(exports.ROWS.value, exports.ROWS.value + exports.rowBytes.value),
      cellKinds: memory.subarray(exports.CELL_KINDS.value),
      counts: new Int32Array(memory.buffer, exports.COUNTS.value, 4 * exports.countedFields.value),
    };
  }
}

export const jsonKernel = sharedIfAllowed(() => new JsonKernel());
