import { schemaNamed } from "../../core/metadata/frictionless.ts";
import { metadataReader, MOST_METADATA_BYTES, parseMetadata } from "../../core/metadata/read.ts";
import { looseName } from "../../core/names.ts";
import type { MetadataFile } from "../store.ts";
import { textOf } from "./recipe-files.ts";

/** A larger JSON file is taken for data unless it is chosen as metadata, since to look would hold up the page. */
const LARGEST_SNIFFED_BYTES = 4 * 2 ** 20;

export async function chosenMetadata(file: File): Promise<MetadataFile> {
  const text = await textOf(file.slice(0, MOST_METADATA_BYTES));
  return { file, read: (dataName) => parseMetadata(text, dataName) };
}

/** Tells dropped metadata from dropped data. */
export async function sniffedMetadata(file: File): Promise<MetadataFile | undefined> {
  if (!/\.json(ld)?$/i.test(file.name) || file.size > LARGEST_SNIFFED_BYTES) return undefined;
  try {
    const text = await textOf(file);
    const read = /^\s*\{/.test(text) && metadataReader(JSON.parse(text.trim()));
    return read ? { file, read } : undefined;
  } catch {
    return undefined;
  }
}

export function describes({ file, read }: MetadataFile, source: File): boolean {
  const stemOf = ({ name }: File): string => looseName(name).replace(/([-_ ](meta(data)?|view|schema))?\..*/, "");
  try {
    return stemOf(file) === stemOf(source) || schemaNamed(read(source.name), source.name) !== undefined;
  } catch {
    return false;
  }
}

/** By name where names tell, and what is left in order. */
export function pairMetadata(
  sources: readonly File[],
  metadata: readonly MetadataFile[],
): (MetadataFile | undefined)[] {
  const named = sources.map((source) => metadata.find((each) => describes(each, source)));
  const left = metadata.filter((each) => !named.includes(each) && !each.isUsed);
  return named.map((found) => found ?? left.shift());
}
