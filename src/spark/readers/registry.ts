import { type Format, FORMAT_INFO, FORMATS } from "../../core/formats.ts";
import { listed } from "../../core/wording.ts";
import type { SparkSource } from "../source.ts";
import { refusal } from "../sql.ts";
import { csvReader } from "./csv.ts";
import { jsonlReader } from "./jsonl.ts";
import { parquetReader } from "./parquet.ts";
import type { Reader } from "./reader.ts";

type ReaderMaker = (source: SparkSource, keepsCells: boolean) => Reader;

const READERS: Partial<Record<Format, ReaderMaker>> = {
  delimited: csvReader,
  jsonl: jsonlReader,
  parquet: parquetReader,
};

const labels = FORMATS.filter((format) => READERS[format]).map((format) => FORMAT_INFO[format].label);
export const WHAT_SPARK_READS = `It reads these formats: ${listed(labels, labels.length, labels.length)}.`;

/** Refuses a format that has no reader here. */
export function readerOf(format: Format): ReaderMaker {
  const reader = READERS[format];
  if (!reader) throw refusal(`read.format "${format}" (${FORMAT_INFO[format].label})`, WHAT_SPARK_READS);
  return reader;
}
