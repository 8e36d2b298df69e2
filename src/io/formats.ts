import type { Warning } from "../core/errors.ts";
import type { Conversion, ConversionOf, Format } from "../core/formats.ts";
import type { Job } from "../core/job.ts";
import type { DeclaredColumn } from "../core/metadata/types.ts";
import { SMALL_FILE_BYTES } from "./combined/read-ahead.ts";
import { DelimitedFile } from "./delimited/file.ts";
import type { SiblingLayouts } from "./delimited/sibling-layouts.ts";
import { writeDelimited } from "./delimited/write.ts";
import { looksLikeJson } from "./json/sniff.ts";
import type { OutputTable } from "./output-rows.ts";
import type { ByteSink, ByteSource } from "./source.ts";
import type { SpoolMaker } from "./spool.ts";
import type { TableFile } from "./table-file.ts";
import { TextFile } from "./text/text-file.ts";

/** For a small file among many, which is in memory already. A new buffer of its whole size would take longer to get. */
const SMALL_CHUNK_BYTES = 2 ** 17;

export interface FileStart {
  /** The first characters: decoded for a text format, and one for each byte for any other. */
  start: string;
  /** The file is a zip with the parts of a workbook. */
  isWorkbook: boolean;
}

export interface ReadHints {
  declared?: readonly DeclaredColumn[] | undefined;
  /** For a sample: no row group is read that starts past this row. Text is sampled by cutting it. */
  mostParquetRows?: number | undefined;
  /** Shared by the files of one table. */
  siblings?: SiblingLayouts | undefined;
}

interface ReadRequest extends ReadHints {
  source: ByteSource;
  makeSpool: SpoolMaker;
  /** The recipe names this format, so the reader is not to choose a related one. */
  isGiven: boolean;
}

export type Writer = (
  table: OutputTable,
  sink: ByteSink,
  job: Job,
  options: { escapeFormulas: boolean | undefined },
) => Promise<Warning[]>;

interface FormatIo<F extends Format> {
  recognises: ((file: FileStart) => boolean) | "any other text";
  read(request: ReadRequest): Promise<TableFile>;
  writers: Record<ConversionOf<F>, Writer>;
}

/** JSON and JSON Lines start alike. Their one reader tells them apart. */
const jsonIo = (format: "json" | "jsonl"): Omit<FormatIo<Format>, "writers"> => ({
  recognises: ({ start }) => looksLikeJson(start),
  read: async ({ source, makeSpool, isGiven, declared }) =>
    (await import("./json/file.ts")).jsonFile(
      new TextFile(source, makeSpool),
      isGiven ? format : undefined,
      makeSpool,
      {
        declared,
      },
    ),
});

/** How each format is recognised, read and written. All but delimited text, the usual case, is loaded on first use. */
export const FORMAT_IO: { [F in Format]: FormatIo<F> } = {
  delimited: {
    recognises: "any other text",
    read: async ({ source, makeSpool, siblings }) =>
      new DelimitedFile(
        new TextFile(source, makeSpool),
        siblings && source.size <= SMALL_FILE_BYTES ? SMALL_CHUNK_BYTES : undefined,
        siblings,
      ),
    writers: {
      csv: (table, sink, job, options) => writeDelimited(table, { ...options, delimiter: "," }, sink, job),
      tsv: (table, sink, job, options) => writeDelimited(table, { ...options, delimiter: "\t" }, sink, job),
    },
  },
  jsonl: {
    ...jsonIo("jsonl"),
    writers: {
      jsonl: async (table, sink, job) => (await import("./json/write.ts")).writeJson(table, "jsonl", sink, job),
    },
  },
  json: {
    ...jsonIo("json"),
    writers: {
      json: async (table, sink, job) => (await import("./json/write.ts")).writeJson(table, "json", sink, job),
    },
  },
  xlsx: {
    recognises: ({ isWorkbook }) => isWorkbook,
    read: async ({ source, makeSpool }) => (await import("./xlsx/file.ts")).workbookFile(source, makeSpool),
    writers: { xlsx: async (table, sink, job) => (await import("./xlsx/write.ts")).writeWorkbook(table, sink, job) },
  },
  parquet: {
    recognises: ({ start }) => /^PAR[1E][^\n]{0,16}[\0-\x08\x15]/.test(start),
    read: async ({ source, makeSpool, mostParquetRows }) =>
      (await import("./parquet/file.ts")).parquetFile(source, makeSpool, mostParquetRows),
    writers: {
      parquet: async (table, sink, job) => (await import("./parquet/write.ts")).writeParquet(table, sink, job),
    },
  },
};

export const WRITERS: Record<Conversion, Writer> = Object.assign(
  {},
  ...Object.values(FORMAT_IO).map(({ writers }) => writers),
);
