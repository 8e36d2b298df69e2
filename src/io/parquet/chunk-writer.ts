import type { ColumnMetaData } from "hyparquet";
import {
  ByteWriter,
  dictionaryOf,
  snappyCompress,
  writePageHeader,
  writePlain,
  writeRleBitPackedHybrid,
} from "./hyparquet-internals.ts";
import { bitWidthOf } from "./runs.ts";
import type { Leaf } from "./schema.ts";
import type { Writable } from "./value-parse.ts";
import { fixedWidthOf } from "./value-types.ts";

type PageHeader = Parameters<typeof writePageHeader>[1];

const MOST_DICTIONARY_BYTES = 2 ** 20;
const encoder = new TextEncoder();

function writeByteArrays(page: ByteWriter, values: Writable[]): void {
  let scratch = new Uint8Array(256);
  for (const value of values) {
    let bytes = value as Uint8Array;
    if (typeof value === "string") {
      if (scratch.length < 3 * value.length) scratch = new Uint8Array(6 * value.length);
      bytes = scratch.subarray(0, encoder.encodeInto(value, scratch).written);
    }
    page.appendUint32(bytes.length);
    page.appendBytes(bytes);
  }
}

function writeValues(page: ByteWriter, values: Writable[], { type, element }: Leaf): void {
  if (type === "BYTE_ARRAY") writeByteArrays(page, values);
  else if (type === "BOOLEAN") writePlain(page, values.map(Boolean), type, undefined);
  else writePlain(page, values, type === "INT96" ? "FIXED_LEN_BYTE_ARRAY" : type, fixedWidthOf(element));
}

function writeLevels(page: ByteWriter, levels: number[], most: number): void {
  if (most === 0) return;
  const runs = new ByteWriter();
  writeRleBitPackedHybrid(runs, levels, bitWidthOf(most));
  page.appendUint32(runs.offset);
  page.appendBytes(runs.getBytes());
}

/** Gathers one leaf's entries for a row group. They are stored values and levels, so no type can be altered. */
export class ChunkWriter {
  /** Roughly the memory that the entries take. */
  weight = 0;

  private readonly leaf: Leaf;
  private definitions: number[] = [];
  private repetitions: number[] = [];
  private values: Writable[] = [];

  constructor(leaf: Leaf) {
    this.leaf = leaf;
  }

  add(value: Writable | null, definition = value === null ? 0 : this.leaf.definition, repetition = 0): void {
    this.definitions.push(definition);
    if (this.leaf.repetition) this.repetitions.push(repetition);
    if (value !== null) this.values.push(value);
    this.weight += 32 + (typeof value === "string" || value instanceof Uint8Array ? value.length : 0);
  }

  /** Writes the entries as one page, after a dictionary if that is shorter, and forgets them. */
  flush(file: ByteWriter): ColumnMetaData {
    const { leaf, values, definitions } = this;
    const start = file.offset;
    let unpackedSize = 0;
    function writePage(page: ByteWriter, header: Omit<PageHeader, `${string}_page_size`>): void {
      const [packed, before] = [snappyCompress(page.getBytes()), file.offset];
      writePageHeader(file, { ...header, uncompressed_page_size: page.offset, compressed_page_size: packed.length });
      unpackedSize += file.offset - before + page.offset;
      file.appendBytes(packed);
    }
    // A dictionary would take -0 for 0.
    const { dictionary, indexes } = values.some((value) => Object.is(value, -0))
      ? {}
      : dictionaryOf(values, leaf.type, fixedWidthOf(leaf.element), undefined, MOST_DICTIONARY_BYTES, false);
    const page = new ByteWriter();
    writeLevels(page, this.repetitions, leaf.repetition);
    writeLevels(page, definitions, leaf.definition);
    if (dictionary && indexes) {
      const words = new ByteWriter();
      writeValues(words, dictionary, leaf);
      const dictionary_page_header = { num_values: dictionary.length, encoding: "PLAIN" } as const;
      writePage(words, { type: "DICTIONARY_PAGE", dictionary_page_header });
      const width = Math.max(1, bitWidthOf(dictionary.length - 1));
      page.appendUint8(width);
      writeRleBitPackedHybrid(page, indexes, width);
    } else writeValues(page, values, leaf);
    const dataStart = file.offset;
    const encoding = dictionary ? "RLE_DICTIONARY" : "PLAIN";
    const levels = { definition_level_encoding: "RLE", repetition_level_encoding: "RLE" } as const;
    writePage(page, { type: "DATA_PAGE", data_page_header: { num_values: definitions.length, encoding, ...levels } });
    [this.definitions, this.repetitions, this.values, this.weight] = [[], [], [], 0];
    return {
      type: leaf.type,
      encodings: dictionary ? ["PLAIN", "RLE", encoding] : ["PLAIN", "RLE"],
      path_in_schema: leaf.path,
      codec: "SNAPPY",
      num_values: BigInt(definitions.length),
      total_uncompressed_size: BigInt(unpackedSize),
      total_compressed_size: BigInt(file.offset - start),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: dictionary && BigInt(start),
    };
  }
}
